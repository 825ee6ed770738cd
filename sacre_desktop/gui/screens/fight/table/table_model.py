"""The model of the fighters' table. It reports only the rows that a step changed."""

from collections.abc import Iterable

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from sacre_desktop.gui.screens.fight.table.rows import (
    COLUMNS,
    NAME,
    ROWS_IN_SIGHT,
    FightRow,
    Fold,
    FoldKey,
    Line,
    folded,
)
from sacre_desktop.gui.widgets.painted_text import CENTRE, LEFT
from sacre_desktop.gui.widgets.views import Index
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.engine.battle import Battle
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.model.rulings import Rulings

ALIGNMENTS = (CENTRE, LEFT, LEFT, CENTRE, CENTRE, LEFT, CENTRE, LEFT)
ACTIVE, TARGET, PLAYED = "joue", "cible", "a joué"
_DISPLAY, _SPOKEN = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.AccessibleTextRole)
_ALIGNMENT = int(Qt.ItemDataRole.TextAlignmentRole)
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


class FighterModel(QAbstractTableModel):
    """A fight too large to show whole is folded (see `rows.folded`)."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[FightRow] = []
        """Every fighter, in the order of the round."""
        self.lines: list[Line] = []
        self.active: Id | None = None
        self.target: Id | None = None
        self.played: set[Id] = set()
        self._known: dict[Combatant, FightRow] = {}
        self._rulings: Rulings | None = None
        self._fight: Id | None = None
        self._opened: set[FoldKey] = set()
        self._always_folded = False

    def show(self, battle: Battle, rulings: Rulings) -> None:
        if battle.fight.id != self._fight:
            self._fight, self._opened, self._always_folded = battle.fight.id, set(), False
        known = self._known if rulings == self._rulings else {}
        self._rulings, self._known = rulings, {who: known.get(who) or FightRow.of(who, rulings) for who in battle.order}
        self.rows = list(self._known.values())
        active, played = self.active, self.played
        self.active = battle.marker.id if battle.marker else None
        self.played = {who.id for who in battle.order if battle.has_played(who)}
        self._arrange()
        self.touch((played ^ self.played) | ({active} ^ {self.active}))

    def show_target(self, target: Id | None) -> None:
        former, self.target = self.target, target
        self.touch({former} ^ {target})

    def switch_fold(self, character: Id) -> bool:
        """Opens or closes the fold that holds him; in a small fight, folds it first. False if he has none."""
        lines = folded(self.rows, ())
        fold = next((line for line in lines if isinstance(line, Fold) and character in line.ids), None)
        if fold is None:
            return False
        if self._is_folded():
            self._opened ^= {fold.key}
        else:
            self._always_folded, self._opened = True, set()
        self._arrange()
        return True

    def place_of(self, character: Id | None) -> int:
        """Returns the fighter's row, else that of the closed fold that holds him, else -1."""
        return max((place for place, line in enumerate(self.lines) if character in line.ids), default=-1)

    def touch(self, characters: Iterable[Id | None]) -> None:
        """Reports the rows that show them as changed."""
        if changed := set(characters):
            for place, line in enumerate(self.lines):
                if not changed.isdisjoint(line.ids):
                    self._report(place)

    def _is_folded(self) -> bool:
        return self._always_folded or len(self.rows) > ROWS_IN_SIGHT

    def _arrange(self) -> None:
        lines: list[Line] = list(folded(self.rows, self._opened) if self._is_folded() else self.rows)
        if list(map(_shape, lines)) != list(map(_shape, self.lines)):
            self.beginResetModel()
            self.lines = lines
            self.endResetModel()
            return
        former, self.lines = self.lines, lines
        for place, line in enumerate(lines):
            if line is not former[place] and line != former[place]:
                self._report(place)

    def _report(self, place: int) -> None:
        self.dataChanged.emit(self.createIndex(place, 0), self.createIndex(place, len(COLUMNS) - 1))

    def spoken(self, line: Line) -> str:
        """Words a row for a screen reader, with who is playing, who is targeted and who has played."""
        if isinstance(line, FightRow):
            facts = {ACTIVE: line.id == self.active, TARGET: line.id == self.target, PLAYED: line.id in self.played}
            return ", ".join((line.spoken(), *filter(facts.get, facts)))
        roles = {self.target: TARGET, self.active: ACTIVE}
        named = [f"{member.name} : {roles[member.id]}" for member in line.members if member.id in roles]
        return ", ".join((line.spoken(), *named, *([PLAYED] if self.played.issuperset(line.ids) else [])))

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.lines)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(COLUMNS)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS

    def data(self, index: Index, role: int = _DISPLAY) -> str | None:
        if role not in (_DISPLAY, _SPOKEN):
            return None
        line, column = self.lines[index.row()], index.column()
        text = line.texts()[column]
        if role == _DISPLAY:
            return text
        return self.spoken(line) if column == NAME else text and f"{line.name}, {COLUMNS[column]} : {text}"

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> str | int | None:
        if orientation is Qt.Orientation.Vertical:
            return None
        return COLUMNS[section] if role in (_DISPLAY, _SPOKEN) else ALIGNMENTS[section] if role == _ALIGNMENT else None


def _shape(line: Line) -> object:
    return line.id if isinstance(line, FightRow) else (line.key, line.open, line.ids)
