"""A choice or a refusal to override, asked between two dice."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.widgets import Button, column, label, named, restyle, row
from sacre_desktop.rules.engine.requests import Answer, ChoiceRequest, OverrideRequest

_ROWS_SHOWN = 7
_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class PanelQuestion(QWidget):
    """It never takes the keyboard: the die's field keeps it, and passes on ↑ ↓ and Space."""

    answered = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._choice: ChoiceRequest | None = None
        self._text = label(role="strong", wrap=True)
        self._options = named(QListWidget(), "Choix")
        self._confirm = Button("Valider", self.confirm, "primary", key="Entrée")
        for each in (self._options, self._confirm):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._options.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._options.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._options.itemClicked.connect(self._clicked)
        column(row((self._text, 1), self._confirm), self._options, spacing=2, on=self)

    def ask(self, request: ChoiceRequest | OverrideRequest) -> None:
        choice = self._choice = request if isinstance(request, ChoiceRequest) else None
        self._text.setText(request.label)
        restyle(self._text, ink=None if choice else "danger")
        self._confirm.set_text("Valider" if choice else "Passer outre")
        self._options.clear()
        self._options.setVisible(choice is not None)
        if choice:
            for option in choice.options:
                item = QListWidgetItem(option.label, self._options)
                item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
                if choice.many:
                    item.setCheckState(_UNTICKED)
            self._options.setCurrentRow(0)
            self._options.setFixedHeight(min(len(choice.options), _ROWS_SHOWN) * (theme.px(19) + 12) + 4)

    def hint(self) -> str:
        if self._choice is None:
            return "Échap : renoncer"
        return "↑ ↓ : choisir · Espace : cocher" if self._choice.many else "↑ ↓ : choisir"

    def take_key(self, key: int) -> bool:
        if self._choice is None or key not in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Space):
            return False
        if key != Qt.Key.Key_Space:
            step = 1 if key == Qt.Key.Key_Down else -1
            self._options.setCurrentRow((self._options.currentRow() + step) % self._options.count())
        elif self._choice.many:
            self._clicked(self._options.currentItem())
        return True

    def confirm(self) -> None:
        answer: Answer = True
        if choice := self._choice:
            ticked = [
                place for place in range(len(choice.options)) if self._options.item(place).checkState() == _TICKED
            ]
            answer = tuple(
                choice.options[place].value for place in (ticked if choice.many else [self._options.currentRow()])
            )
        self.answered.emit(answer)

    def _clicked(self, item: QListWidgetItem) -> None:
        if self._choice and self._choice.many:
            item.setCheckState(_UNTICKED if item.checkState() == _TICKED else _TICKED)
        else:
            self.confirm()
