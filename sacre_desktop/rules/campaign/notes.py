"""The GM's dated notes."""

from dataclasses import replace

from ..base.french import quote
from ..base.limits import Id
from ..engine.command import command
from ..engine.scene import Scene
from ..model.state import State
from ..model.world import DatedNote

UNTITLED = "Sans titre"


def dated_notes(state: State) -> list[DatedNote]:
    """The latest first."""
    return sorted(state.all(DatedNote), key=lambda note: (note.date, note.id), reverse=True)


@command
def add_note(scene: Scene, date: str) -> str:
    """Its title begins as the game night and the day in the story."""
    settings = scene.state.settings
    scene.created = scene.new_id()
    scene.put(DatedNote(scene.created, date, f"Séance {settings.night}, jour {settings.day}"))
    return "Nouvelle note"


@command
def edit_note(
    scene: Scene, note: Id, date: str | None = None, title: str | None = None, text: str | None = None
) -> str:
    fields = {name: value for name, value in (("date", date), ("title", title), ("text", text)) if value is not None}
    edited = replace(scene.state.get(DatedNote, note), **fields)  # type: ignore[arg-type]
    scene.put(edited)
    return f"Note {quote(edited.title or UNTITLED)}"


@command
def delete_note(scene: Scene, note: Id) -> str:
    title = scene.state.get(DatedNote, note).title
    scene.drop(DatedNote, note)
    return f"Suppression de la note {quote(title or UNTITLED)}"
