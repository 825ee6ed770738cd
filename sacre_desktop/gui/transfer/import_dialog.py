"""The preview of an import, from a file or from pasted rows. Nothing enters the campaign until it is accepted."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.command_dialog import CommandDialog
from sacre_desktop.gui.context import CAMPAIGN, CHARACTERS, PREP, Context
from sacre_desktop.gui.transfer.files import ask_model_destination, ask_source
from sacre_desktop.gui.transfer.preview import FATE_WORDS, Preview
from sacre_desktop.gui.widgets import (
    Button,
    Card,
    ElidedLabel,
    Segmented,
    TextEdit,
    clear,
    column,
    holder,
    label,
    row,
    scrolled,
)
from sacre_desktop.gui.widgets.layouts import Part
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.model.character import Character
from sacre_desktop.rules.sharing.apply_import import import_bundle, tally
from sacre_desktop.rules.sharing.bundle import Bundle
from sacre_desktop.rules.sharing.import_plan import CHOICES, PlannedImport, Resolution, Slot, plan_import
from sacre_desktop.text.numbers import counted
from sacre_desktop.transfer.exchange import read_file, read_pasted
from sacre_desktop.transfer.tables import USUAL_ORDER, Delivery, WrongCells

_TYPING_PAUSE_MS = 250
_LONGEST_SHOWN_PASTE = 200_000
_EXPECTED = f"Une créature par ligne, sous les titres {', '.join(USUAL_ORDER)}. Seuls Nom et PV sont obligatoires."


class _Import(CommandDialog):
    def __init__(self, context: Context, title: str, *source: Part) -> None:
        super().__init__(context, title, *source, accept="Importer")
        self._bundle: Bundle | None = None
        self._chosen: dict[Slot, Resolution] = {}
        self._arrivals: list[PlannedImport] = []
        self.preview = Preview(context.book)
        self.preview.chose.connect(self._choose)
        self._clashes = label("", "strong", ink="accent")
        self._usual = Segmented("Pour tous les noms déjà pris", ((fate, FATE_WORDS[fate]) for fate in CHOICES))
        self._usual.chosen.connect(self._choose_for_all)
        hint = ElidedLabel("ou ligne par ligne : cliquez sur l’action, ou tapez Espace", "small")
        self._clash_bar = holder(row(self._clashes, self._usual, (hint, 1), spacing=12))
        self._message = column(spacing=6, margins=8)
        self._message_area = scrolled(self._message)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.preview)
        self._pages.addWidget(self._message_area)
        self._remarks = label("", "muted", wrap=True)
        self._summary = ElidedLabel("", "muted")
        for part, stretch in ((self._clash_bar, 0), (Card((self._pages, 1)), 1), (self._remarks, 0)):
            self.body.addWidget(part, stretch)
        self._model = Button("Enregistrer un modèle…", lambda: ask_model_destination(context, self), "link")
        self.buttons.insertWidget(0, self._model)
        self.buttons.insertWidget(1, self._summary, 1000)
        room = self.screen().availableSize()
        self.resize(min(theme.px(1240), room.width() - 40), min(theme.px(600), room.height() - 60))

    def load(self, read: Callable[[], Delivery]) -> None:
        self._chosen = {}
        try:
            self._bundle, remarks = read()
            self._plan()
        except Refusal as refusal:
            problems = refusal.problems if isinstance(refusal, WrongCells) else (str(refusal),)
            self.show_message("Rien ne peut être importé pour l’instant", problems)
            return
        self._remarks.setText(" ".join(remarks[:6]))
        self._remarks.setVisible(bool(remarks))
        self._model.hide()
        self._pages.setCurrentWidget(self.preview)

    def show_message(self, title: str, problems: tuple[str, ...] = ()) -> None:
        self._bundle = None
        clear(self._message)
        self._message.addWidget(label(title, "heading", wrap=True))
        for problem in problems:
            line = label(problem, "error", wrap=True)
            line.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            self._message.addWidget(line)
        self._message.addSpacing(6)
        self._message.addWidget(label(self.advice(bool(problems)), "muted", wrap=True))
        self._message.addStretch()
        self._pages.setCurrentWidget(self._message_area)
        for part in (self._clash_bar, self._remarks):
            part.hide()
        self._model.show()
        self._summary.setText("")
        self.accept_button.setEnabled(False)
        self.accept_button.set_text("Importer")

    def advice(self, refused: bool) -> str:
        raise NotImplementedError

    def submit(self) -> bool:
        context = self.context
        if self._bundle is None or not any(each.enters for each in self._arrivals):
            return False
        done = self.commit(import_bundle(self._bundle, Resolution(self._usual.value()), self._chosen))
        if done is None:
            return False
        if done.created is None:
            context.go(CAMPAIGN, "house")
        else:
            context.go(CHARACTERS if done.state.find(Character, done.created) else PREP, done.created)
        context.notify(f"{done.title}.")
        return True

    def _choose(self, slot: Slot, fate: Resolution) -> None:
        self._chosen[slot] = fate
        self._plan()

    def _choose_for_all(self) -> None:
        self._chosen = {}
        self._plan()

    def _plan(self) -> None:
        assert self._bundle
        self._arrivals = found = plan_import(
            self.context.state, self._bundle, Resolution(self._usual.value()), self._chosen
        )
        self.preview.show_plan(found)
        clashes, entering = sum(bool(each.choices) for each in found), [each.kind for each in found if each.enters]
        self._clashes.setText(counted(clashes, "nom déjà pris", "noms déjà pris"))
        self._clash_bar.setVisible(bool(clashes))
        self.accept_button.setEnabled(bool(entering))
        self.accept_button.set_text(f"Importer {tally(entering)}" if len(set(entering)) == 1 else "Importer")
        if len(set(entering)) > 1:
            self._summary.setText(f"À importer : {tally(entering)}.")
        elif not entering:
            self._summary.setText("Rien à importer : " + ("tout est ignoré." if clashes else "tout est déjà là."))
        else:
            self._summary.setText("")
        self.show_error("")


class FileImport(_Import):
    def __init__(self, context: Context, path: Path) -> None:
        self._name = ElidedLabel("", "muted")
        again = Button("Relire le fichier", lambda: self._read(self._path), key="F5", icon="refresh-cw")
        other = Button("Autre fichier…", lambda: ask_source(context, self, self._read), icon="folder-open")
        super().__init__(context, "Importer", row((self._name, 1), again, other))
        QShortcut(QKeySequence("F5"), self).activated.connect(again.click)
        self._read(path)
        if self._bundle is None:
            again.setFocus()

    def advice(self, refused: bool) -> str:
        if self._path.suffix.lower() in (".json", ".sacre"):
            return "Votre campagne n’a pas changé. Vous pouvez choisir un autre fichier."
        return f"Corrigez le fichier, enregistrez-le, puis cliquez sur « Relire le fichier ».\n{_EXPECTED}"

    def _read(self, path: Path) -> None:
        self._path = path
        self._name.setText(path.name)
        QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            self.load(lambda: read_file(path, self.context.book))
        finally:
            QGuiApplication.restoreOverrideCursor()
        if self._bundle is not None:
            self.preview.setFocus()


class _PastedRows(TextEdit):
    """A very long paste is kept without being laid out, which would freeze the window."""

    def __init__(self) -> None:
        super().__init__("Lignes collées", placeholder="Collez ici des lignes copiées dans votre tableur.")
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setTabStopDistance(theme.px(96))
        self.setFixedHeight(theme.px(130))
        self._unshown = ""

    def rows(self) -> str:
        return self.text() or self._unshown

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = source.text()
        if len(text) <= _LONGEST_SHOWN_PASTE:
            self._unshown = ""
            self.insertPlainText(text)
        else:
            self._unshown = text
            self.setPlaceholderText("Le texte collé est trop long pour s’afficher ici.")
            self.clear()
            self.textChanged.emit()


class PasteImport(_Import):
    def __init__(self, context: Context) -> None:
        self._text = _PastedRows()
        super().__init__(context, "Coller des lignes", self._text)
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._read)
        self._text.textChanged.connect(self._pause.start)
        self.accept_on_control_enter()
        copied = QGuiApplication.clipboard().text()
        if "\t" in copied or ("\n" in copied.strip() and any(mark in copied for mark in ";,|")):
            self._text.paste()
            self._text.moveCursor(QTextCursor.MoveOperation.Start)
        self._read()
        (self._text if self._bundle is None else self.preview).setFocus()

    def advice(self, refused: bool) -> str:
        return ("Corrigez le texte ci-dessus : l’aperçu suit.\n" if refused else "") + _EXPECTED

    def submit(self) -> bool:
        if self._pause.isActive():
            self._read()
        return super().submit()

    def _read(self) -> None:
        self._pause.stop()
        text = self._text.rows()
        if text.strip():
            self.load(lambda: read_pasted(text, self.context.book))
        else:
            self.show_message("Copiez des lignes dans votre tableur, puis collez-les ci-dessus")
