"""What the editors of house rows, items and powers share."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QLineEdit, QWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.command_dialog import CommandDialog
from sacre_desktop.gui.context import Context
from sacre_desktop.gui.house.row_list import RowList
from sacre_desktop.gui.widgets import (
    STRETCH,
    Button,
    Card,
    LineEdit,
    captioned,
    chip,
    column,
    label,
    restyle,
    row,
    scrolled,
)
from sacre_desktop.gui.widgets.choice_box import ChoiceBox
from sacre_desktop.gui.widgets.layouts import Part
from sacre_desktop.rules.base.limits import MAX_LINE, MAX_NAME
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.engine.command import Command
from sacre_desktop.text.sources import HOUSE

T = TypeVar("T")


class Editor(CommandDialog, Generic[T]):
    """A name, a model to start from, the subclass's fields, and a live sentence. Saving is one step."""

    def __init__(self, context: Context, title: str, models: Iterable[tuple[T, str]]) -> None:
        super().__init__(context, title, accept="Enregistrer")
        self.name = LineEdit("Nom")
        self.name.setMaxLength(MAX_NAME)
        self.description = LineEdit("Description", placeholder="Facultative : ce que vous racontez à la table")
        self.description.setMaxLength(MAX_LINE)
        self._model = ChoiceBox("Partir de", ((None, "choisir un modèle…"), *models))
        self._model.setMinimumContentsLength(24)
        self._model.let_shrink()
        self._model.activated.connect(self._take_model)
        self._unsaved = False
        self.name.textEdited.connect(self._touch)
        self.description.textEdited.connect(self._touch)
        self._sentence = label(wrap=True)

    def build(self, *parts: Part, height: int, width: int = 860, aside: QWidget | None = None) -> None:
        heading = row((captioned("Nom", self.name), 1), captioned("Partir de", self._model))
        fields = column(heading, captioned("Description", self.description), *parts, STRETCH, margins=(0, 0, 6, 0))
        self._area = scrolled(fields)
        self.body.addLayout(row((self._area, 1), *([aside] if aside else [])), 1)
        self.body.addWidget(Card(row(chip(HOUSE), (self._sentence, 1), spacing=10)))
        self.fit_in_window(width, height)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def offer_deletion(self, text: str, delete: Callable[[], object]) -> None:
        button = Button(text, self.reject, "danger", icon="trash-2")
        button.clicked.connect(lambda: delete())
        self.buttons.insertWidget(0, button)

    def watch(self, *fields: QLineEdit | QComboBox | QCheckBox | RowList[Any]) -> None:
        for field in fields:
            if isinstance(field, QLineEdit):
                field.textChanged.connect(self.preview)
            elif isinstance(field, QComboBox):
                field.currentIndexChanged.connect(self.preview)
            else:
                (field.toggled if isinstance(field, QCheckBox) else field.changed).connect(self.preview)
        self.preview()

    def load(self, value: T) -> None:
        """Shows what it does, and leaves the name and the description."""
        raise NotImplementedError

    def read(self) -> T:
        raise NotImplementedError

    def sentence(self, value: T) -> str:
        raise NotImplementedError

    def saving(self, value: T) -> Command:
        raise NotImplementedError

    def fit(self) -> None:
        """Shows only the fields that the choices made so far call for."""

    def preview(self) -> None:
        self.fit()
        self._touch()
        try:
            text, role = self.sentence(self.read()), "body"
        except Refusal as refusal:
            text, role = str(refusal), "muted"
        self._sentence.setText(text)
        restyle(self._sentence, role=role)

    def submit(self) -> object:
        try:
            return self.commit(self.saving(self.read()))
        except Refusal as refusal:
            self.show_error(str(refusal))
            return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """No undo brings back what was never saved, so one stray Escape does not drop it."""
        if event.key() == Qt.Key.Key_Escape and self._unsaved:
            self._unsaved = False
            self.show_error("Vos changements ne sont pas enregistrés. Échap de nouveau pour les abandonner.")
        else:
            super().keyPressEvent(event)

    def _touch(self) -> None:
        self._unsaved = self.isVisible()
        self.show_error("")

    def _take_model(self) -> None:
        if model := self._model.value():
            self.load(model)

    def _follow_focus(self) -> None:
        # A row that has just been added has no place until the layouts have run.
        QTimer.singleShot(0, self, self._show_focused)

    def _show_focused(self) -> None:
        if (focused := self.focusWidget()) and self._area.isAncestorOf(focused):
            self._area.ensureWidgetVisible(focused, 0, theme.px(90))
