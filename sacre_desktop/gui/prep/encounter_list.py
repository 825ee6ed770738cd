"""The campaign's encounters, each with its foes under its name."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from sacre_desktop.gui import theme
from sacre_desktop.gui.kit import tooltip
from sacre_desktop.gui.kit.picker import Index
from sacre_desktop.gui.prep.wording import foes_of
from sacre_desktop.rules.bestiary import Encounter
from sacre_desktop.rules.limits import Id
from sacre_desktop.rules.names import sort_key
from sacre_desktop.rules.state import State

_DETAIL = Qt.ItemDataRole.AccessibleDescriptionRole


class _TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(theme.px(120), theme.px(52))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.save()
        if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            selected = option.state & QStyle.StateFlag.State_Selected
            painter.setBrush(theme.color("active_row" if selected else "selected_row"))
            painter.drawRoundedRect(option.rect, 6, 6)
        inside = option.rect.adjusted(10, theme.px(6), -8, -theme.px(6))
        for text, font, ink, edge in (
            (index.data(), theme.font("strong"), "text", Qt.AlignmentFlag.AlignTop),
            (index.data(_DETAIL), theme.font("small"), "muted", Qt.AlignmentFlag.AlignBottom),
        ):
            painter.setFont(font)
            painter.setPen(theme.color(ink))
            painter.drawText(
                inside, edge, QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, inside.width())
            )
        painter.restore()


class EncounterList(QListWidget):
    """The selection is kept by id, and falls on a neighbour when its encounter goes."""

    def __init__(self) -> None:
        super().__init__()
        self._rows: list[tuple[Id, str, str]] = []
        self.setAccessibleName("Liste des rencontres")
        self.setItemDelegate(_TwoLines(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def current(self) -> Id | None:
        return self._rows[self.currentRow()][0] if self.currentRow() >= 0 else None

    def select(self, encounter: object) -> None:
        for place, (key, _, _) in enumerate(self._rows):
            if key == encounter:
                self.setCurrentRow(place)

    def show_encounters(self, state: State) -> None:
        encounters = sorted(state.all(Encounter), key=lambda each: sort_key(each.name))
        rows = [(each.id, each.name, foes_of(state, each)) for each in encounters]
        if rows == self._rows:
            return
        current, place = self.current(), max(0, self.currentRow())
        with QSignalBlocker(self):
            self._rows = rows
            self.clear()
            for _, name, foes in rows:
                item = QListWidgetItem(name, self)
                item.setData(_DETAIL, foes)
                item.setToolTip(tooltip(f"{name}\n{foes}"))
            self.setCurrentRow(min(place, len(rows) - 1))
            self.select(current)
