"""The one write path: resolve, commit, publish. What is in memory is always what is on disk."""

import os
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeGuard, TypeVar

from sqlalchemy import Connection

from sacre_desktop.locations import real_path, unused_path
from sacre_desktop.rules.base.limits import MAX_NAME, Id
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.base.validation import ensure_within_limits
from sacre_desktop.rules.engine.command import Command, Done, Refused, Result, resolve
from sacre_desktop.rules.engine.past import Sources
from sacre_desktop.rules.engine.requests import Answer, Source
from sacre_desktop.rules.history.chronicle import Night, night_of
from sacre_desktop.rules.history.correction import PastCorrection
from sacre_desktop.rules.history.story import Story
from sacre_desktop.rules.history.versions import NotKept, Version
from sacre_desktop.rules.model.mending import is_sound
from sacre_desktop.rules.model.rulebook import Rulebook
from sacre_desktop.rules.model.state import Changes, Entity, State
from sacre_desktop.rules.model.walker import differing
from sacre_desktop.rules.model.world import Gate, Settings
from sacre_desktop.storage import backups, history
from sacre_desktop.storage.corrections import write_correction
from sacre_desktop.storage.database import Database
from sacre_desktop.storage.faults import Damaged, FileFault, Foreign, Missing, Newer, Unwritable, damaged, explained
from sacre_desktop.storage.history import Head, Moved, NewStep, NextMove
from sacre_desktop.storage.log import LogEntry, read_log, read_steps_after, storable
from sacre_desktop.storage.nights import names_borne, night_marks, night_numbers, read_sources
from sacre_desktop.storage.rescue import InMemory
from sacre_desktop.storage.salvage import read_state
from sacre_desktop.storage.snapshots import write_without_history
from sacre_desktop.storage.stories import read_story, step_at
from sacre_desktop.storage.tables import Status
from sacre_desktop.storage.versions import read_not_kept, read_versions
from sacre_desktop.text.log import LogLine
from sacre_desktop.transfer.rulebook import shipped_rulebook

if TYPE_CHECKING:
    from sacre_desktop.rules.merging.merge import Merged
    from sacre_desktop.storage.merging import Comparison

__all__ = ["Campaign", "Damaged", "FileFault", "Foreign", "LogEntry", "Missing", "Newer", "NextMove", "Unwritable"]

T = TypeVar("T")
_OVERTAKEN = (
    "La campagne vient d’être modifiée dans une autre fenêtre. L’affichage est à jour : vérifiez, puis recommencez."
)


class Campaign:
    """An open `.sacre` file. Use it from one thread; other windows and commands may have the same file open."""

    state: State
    set_aside: tuple[str, ...]
    """In French, each record that could not be read and what was done without it."""
    _head: Head

    def __init__(self, database: Database) -> None:
        self._database = database
        self.path = database.path
        self.fault: FileFault | None = None
        """Why the last write failed, until one succeeds."""
        self.displaced: list[InMemory] = []
        """What it held each time that another copy took its file's place, for the window to back up and remove."""
        self.rewrites = 0
        """Counts the undos, redos, corrections and merges: changes in which nothing is played."""
        self._listeners: list[Callable[[], object]] = []
        self._merge: str | None = None
        self.state = State.of(())
        try:
            with database.reading() as connection:
                self._load(connection, self._read_head(connection))
        except BaseException:
            database.close()
            raise

    @classmethod
    def open(cls, path: Path, *, create: bool = False, read_only: bool = False) -> Self:
        """Raises a `FileFault` (`Missing`, `Damaged`, `Foreign`, `Newer`, `Unwritable`…) and leaves the file as it was.

        With `create`, a missing file is made, and the campaign is named after it.
        """
        path = real_path(path)
        if create and not os.path.lexists(path):
            try:
                return cls.create(path, path.stem, profile_due=True)
            except Unwritable:
                if not os.path.lexists(path):  # Otherwise another command has just made it.
                    raise
        return cls(Database(path, read_only=read_only))

    @classmethod
    def create(cls, path: Path, name: str, *, profile_due: bool = False) -> Self:
        """A new file, and its folder if need be, with the shipped rulebook and every seal. Never overwrites."""
        path = real_path(path)
        settings = Settings(name=storable(name).strip()[:MAX_NAME] or Settings.name, profile_due=profile_due)
        ensure_within_limits(settings)
        book = shipped_rulebook()
        gate = Gate(seals=tuple(guild.key for guild in book.guilds))
        with explained(path, writing=True):
            path.parent.mkdir(parents=True, exist_ok=True)
        write_without_history(path, State.of((book, settings, gate)), None, replace=False)
        return cls.open(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._listeners.clear()
        self._database.close()

    def release_file(self) -> None:
        """Holds no handle until the next read or write."""
        self._database.release()

    def on_file_held(self, listener: Callable[[], object]) -> None:
        self._database.on_attach = listener

    @property
    def book(self) -> Rulebook:
        return self.state.book

    @property
    def identity(self) -> str:
        """The same for a campaign's copies and backups, wherever they are."""
        return self._head.campaign

    @property
    def last_step(self) -> int:
        return self._head.cursor

    @property
    def undo_title(self) -> str | None:
        return self._head.undo_title

    @property
    def redo_title(self) -> str | None:
        return self._head.redo_title

    def subscribe(self, listener: Callable[[], object]) -> None:
        """`listener()` is called after each commit, undo, redo or rewind, and when another writer's are picked up."""
        self._listeners.append(listener)

    def run(self, command: Command, answers: Sequence[Answer] | Source = (), *, merge: str | None = None) -> Result:
        """Resolves the command and, if it is `Done`, commits it before anyone hears of it. Raises no `Refusal`.

        Consecutive steps with the same `merge` key are each committed, and undone as one.
        If another writer got there first, the command is resolved again on the new state, unless it would
        overwrite what that writer changed: then it is refused.
        """
        result = resolve(self.state, command, answers)
        if not _is_step(result) and self.refresh():
            result = resolve(self.state, command, answers)
        if not _is_step(result):
            return result
        seen, known = self.state, self._head
        try:
            with self._writing() as connection:
                if self._catch_up(connection):
                    if _overwrites(result.changes, seen, self.state):
                        raise Refusal(_OVERTAKEN)
                    result = resolve(self.state, command, answers)
                    if not _is_step(result):
                        return result
                if merge is not None and merge == self._merge:
                    history.merge_step(connection, self._head, NewStep.of(result), result.state.next_id)
                else:
                    history.add_steps(connection, self._head, [NewStep.of(result)], result.state.next_id)
            self.state, self._merge = result.state, merge
            return result
        except Refusal as refusal:
            return Refused(str(refusal))
        finally:
            self._publish_since(known)

    def run_all(self, start: State, steps: Sequence[Done], title: str) -> Refused | None:
        """Commits steps that were resolved one after the other from `start`, which must still be the present.

        Each has its own line in the log. They are written in one transaction, published once, and undone together.
        """
        if not (kept := [NewStep.of(each) for each in steps if _is_step(each)]):
            return None
        after = steps[-1].state
        return self._commit(start, after, lambda c: history.add_steps(c, self._head, kept, after.next_id, title))

    def story(self, step_id: int) -> Story:
        """That step of a fight and all that followed, to give to `play_again`. Raises `Refusal`."""
        known = self._head
        try:
            with self._database.reading() as connection:
                self._catch_up(connection)
                return read_story(connection, self.state, step_id)
        finally:
            self._publish_since(known)

    def step_at(self, fight: Id, position: int) -> int | None:
        """The present id of the step that was first played under the id `position`, if it is still in force."""
        with self._database.reading() as connection:
            return step_at(connection, fight, position)

    def correct(self, correction: PastCorrection, title: str, lines: Sequence[LogLine] = ()) -> Refused | None:
        """Commits it as one undo step. The log lists it under `title`, with `lines` and what it changes."""
        if not is_sound(correction.state):
            return Refused("Cette correction contredit ce qui a été fait depuis hors du combat : rien n’est changé.")
        self.rewrites += 1
        return self._commit(
            correction.start, correction.state, lambda c: write_correction(c, self._head, correction, title, lines)
        )

    def merge(self, comparison: "Comparison", result: "Merged") -> Refused | None:
        """Backs the file up, then commits the result of that comparison as one undo step."""
        # Imported late: only a merge needs it, and it would slow every start.
        from sacre_desktop.storage.merge_step import write_merge

        try:
            backups.on_this_computer(lambda root: backups.take(self.path, root, datetime.now(), backups.Occasion.MERGE))
        except FileFault as fault:
            return Refused(f"Rien n’est fusionné, faute d’une sauvegarde préalable. {fault}")

        def write(connection: Connection) -> None:
            if self._head.stamp != comparison.head.stamp:
                raise Refusal(_OVERTAKEN)
            write_merge(connection, comparison, result)

        self.rewrites += 1
        changes = {key: result.state.find(*key) for key in differing(self.state, result.state)}
        return self._commit(self.state, self.state.changed(changes, comparison.ids.next_id), write)

    def not_kept(self) -> list[NotKept]:
        """Reads the versions that lost a merge's conflict. Empty while the file cannot be read."""
        return self._read(read_not_kept, [])

    def next_move(self, *, forward: bool) -> NextMove | None:
        """Says what redo, or else undo, would do. None if there is no such step, or while the file cannot be read."""
        return self._read(lambda c: history.next_move(c, self._head, forward=forward), None)

    def versions(self, kind: type[Entity], entity: Id | None = None) -> dict[Id, list[Version]]:
        """Reads every value that an entity, or each of its kind, has had. Empty while the file cannot be read."""
        return self._read(lambda c: read_versions(c, kind, entity), {})

    def undo(self) -> str | Refused:
        """The title of the step that was undone."""
        at = self._head
        if at.undo_title is None:
            return Refused("Il n’y a rien à annuler.")
        refused = self._travel(lambda connection: history.undo(connection, at))
        return refused or at.undo_title

    def redo(self) -> str | Refused:
        """The title of the step that was redone."""
        at = self._head
        if at.redo_title is None:
            return Refused("Il n’y a rien à rétablir.")
        return self._travel(lambda connection: history.go_forward(connection, at)) or at.redo_title

    def rewind(self, step_id: int) -> str | Refused:
        """Undoes every step after that one, all or none, and gives the title of the step that is now the last.

        They can be redone one by one; once a new step has ended that, they stay in the log, flagged as undone.
        """
        at = self._head
        if step_id >= at.cursor:
            return Refused("Il n’y a rien à annuler après cette étape.")
        refused = self._travel(lambda c: history.go_back(c, at, history.batch_end(c, step_id), Status.REWOUND))
        return refused or self.undo_title or ""

    def steps_after(self, step_id: int) -> list[LogEntry]:
        """What `rewind(step_id)` would undo, newest first. Each entry's `fight` says where it belongs."""
        return self._read(lambda c: read_steps_after(c, step_id), [])

    def log(
        self,
        *,
        fight: Id | None = None,
        subject: Id | None = None,
        before: int | None = None,
        limit: int = 50,
        brief: bool = False,
    ) -> list[LogEntry]:
        """Newest first: all steps, or those of a fight, or those that changed the character `subject`.

        For the next page, pass the last entry's id as `before`. A `brief` log leaves out the ends of turn in which
        nothing happened. Empty while the file cannot be read.
        """
        return self._read(lambda c: read_log(c, fight, subject, before, limit, brief=brief), [])

    def night_numbers(self) -> list[int]:
        return self._read(lambda c: night_numbers(c, self.state), [self.state.settings.night])

    def night_marks(self) -> dict[int, Hashable]:
        """For each night but the present one, a value that stays the same for as long as its chronicle does."""
        return self._read(lambda c: night_marks(c, self.state), {})

    def nights(self, numbers: Sequence[int] | None = None, *, for_players: bool = False) -> list[Night]:
        """The chronicle of those game nights, or of all. While the file cannot be read, it has only the GM's lines."""
        wanted = self.night_numbers() if numbers is None else numbers
        sources = self._read(lambda c: read_sources(c, self.state, wanted), Sources({}, {}, ()))
        return [night_of(self.state, sources, number, for_players=for_players) for number in wanted]

    def names_borne(self, character: Id) -> set[str]:
        return self._read(lambda c: names_borne(c, character), set())

    def refresh(self) -> bool:
        """Picks up what other windows and commands have committed. True, and published, if there was anything."""
        known = self._head
        self._catch_up_if_readable()
        return self._publish_since(known)

    def save_copy(self, path: Path) -> None:
        """A checked copy, history included, which replaces `path` all at once or not at all. Raises `Refusal`."""
        self._database.copy_to(self._elsewhere(path))

    def in_memory(self) -> InMemory:
        """What can still be saved once the file is out of reach."""
        writes = tuple(self._database.recent_writes.kept)
        return InMemory(self.path, self.identity, self._head.stamp, self.state, writes, datetime.now())

    def restore(self, backup: Path) -> Path:
        """Makes this file a copy of `backup`, after keeping what it holds in a file beside it, which is returned."""
        kept = unused_path(self.path.parent, f"{self.path.stem} (avant restauration)", ".sacre")
        self.save_copy(kept)
        try:
            self._database.take_contents_of(backup)
        finally:
            self.refresh()
            self.displaced.clear()  # It is in `kept`.
        return kept

    def _read(self, read: Callable[[Connection], T], if_unreadable: T) -> T:
        with suppress(FileFault), self._database.reading() as connection:
            return read(connection)
        return if_unreadable

    def _elsewhere(self, path: Path) -> Path:
        path = real_path(path)
        if path == self.path:
            raise Refusal("C’est le fichier de la campagne ouverte : choisissez un autre nom ou un autre dossier.")
        return path

    def _commit(self, start: State, after: State, write: Callable[[Connection], object]) -> Refused | None:
        known = self._head
        try:
            with self._writing() as connection:
                if self._catch_up(connection) or self.state != start:
                    raise Refusal(_OVERTAKEN)
                write(connection)
            self.state, self._merge = after, None
            return None
        except Refusal as refusal:
            return Refused(str(refusal))
        finally:
            self._publish_since(known)

    def _travel(self, move: Callable[[Connection], Moved]) -> Refused | None:
        known = self._head
        self.rewrites += 1
        try:
            with self._writing() as connection:
                if self._catch_up(connection):
                    raise Refusal(_OVERTAKEN)
                changes = history.decoded(move(connection))
                state, set_aside = self.state.changed(changes or {}), self.set_aside
                if changes is None or set_aside or not is_sound(state):
                    state, set_aside = self._read_state(connection, known)
            self.state, self.set_aside, self._merge = state, set_aside, None
            return None
        except Refusal as refusal:
            return Refused(str(refusal))
        finally:
            self._publish_since(known)

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        written = None
        try:
            with self._database.writing() as connection:
                yield connection
                written = self._read_head(connection)
        except FileFault as fault:
            # A commit can fail after it has reached the disk, and the disk has the last word.
            self._catch_up_if_readable()
            if self._head != written:
                self.fault = fault
                raise Refusal(f"Ce changement n’a pas été enregistré. {fault}") from fault
        self._head, self.fault = written or self._head, None

    def _catch_up_if_readable(self) -> None:
        with suppress(FileFault), self._database.reading() as connection:
            self._catch_up(connection)

    def _catch_up(self, connection: Connection) -> bool:
        head = self._read_head(connection)
        if (head.campaign, head.stamp) == (self.identity, self._head.stamp):
            return False
        held = self.in_memory()
        continues = head.campaign == self.identity and history.once_had(connection, self._head)
        self._load(connection, head)
        if not continues and self.state != held.state:
            self.displaced.append(held)
        return True

    def _load(self, connection: Connection, head: Head) -> None:
        self.state, self.set_aside = self._read_state(connection, head)
        self._head, self._merge = head, None

    def _read_head(self, connection: Connection) -> Head:
        head = history.read_head(connection)
        if head is None:
            raise damaged(self.path)
        return head

    def _read_state(self, connection: Connection, head: Head) -> tuple[State, tuple[str, ...]]:
        """Entities that have not changed stay the same objects."""
        read, set_aside = read_state(connection, head.next_id, shipped_rulebook)
        changes = {key: read.find(*key) for key in differing(self.state, read)}
        return self.state.changed(changes, read.next_id), set_aside

    def _publish_since(self, known: Head) -> bool:
        changed = self._head != known
        for listener in tuple(self._listeners) if changed else ():
            listener()
        return changed


def _is_step(result: Result) -> TypeGuard[Done]:
    return isinstance(result, Done) and bool(result.changes or result.events)


def _overwrites(changes: Changes, seen: State, present: State) -> bool:
    """Settings are left out: every new fight touches them, and no command replaces them whole."""
    return any(
        key < seen.next_id and kind is not Settings and seen.find(kind, key) is not present.find(kind, key)
        for kind, key in changes
    )
