"""A passing message at the foot of a window. It covers no control, and takes no key unless it offers an action."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QDialog, QFrame, QLabel, QLayout, QWidget
from shiboken6 import isValid

from sacre_desktop.gui.widgets import Button, label, restyle, row
from sacre_desktop.gui.widgets.actions import Action
from sacre_desktop.gui.widgets.labels import announce, key_name

_SHORTEST_MS, _MS_PER_LETTER, _LONGEST_TEXT = 4000, 55, 600
_MOVES = (QEvent.Type.Resize, QEvent.Type.Hide)
_GAP = 4


class Notice(QFrame):
    """A message that lies beside the text of `spare` if it fits, or else the window makes room at its foot."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        restyle(self, role="message")
        self._window = window
        self.spare: QLabel | None = None
        """A label whose unused width it may take."""
        self._label = label(wrap=True)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self._offer: Button | None = None
        self._is_until_change = False
        self._focus_before: QWidget | None = None
        self._row = row((self._label, 1), margins=(10, 1, 10, 1), on=self)
        self.hide()

    @classmethod
    def of(cls, window: QWidget) -> "Notice":
        """The window's one notice."""
        return next((child for child in window.children() if isinstance(child, cls)), None) or cls(window)

    def text(self) -> str:
        return self._label.text() if self.isVisible() else ""

    def say(self, text: str, *, refusal: bool, offer: Action | None = None, until_change: bool = False) -> None:
        """Shows the text. An `offer` is a button that takes the keyboard, and the notice then stays until withdrawn.

        One that the next change would make untrue, such as an undo's, is shown only `until_change`.
        """
        self._drop_offer()
        self._is_until_change = until_change
        if offer:
            self._offer = Button(offer.title, offer.run, key=offer.cap)
            self._row.addWidget(self._offer)
            self._offer.show()
        text = text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"
        self._label.setText(key_name(text))
        restyle(self, refusal=refusal)
        self._make_room(0)
        self.show()
        self.raise_()
        self._place()
        for each in filter(None, (self._window, self.spare)):
            each.installEventFilter(self)
        if self._offer:
            self._timer.stop()
            self._focus_before = self._window.focusWidget()
            self._offer.setFocus()
        else:
            self._timer.start(_SHORTEST_MS + _MS_PER_LETTER * len(text))
        announce(self, text)

    def withdraw_if_stale(self) -> None:
        if self._is_until_change and not self.isHidden():
            self.hide()

    def _drop_offer(self) -> None:
        offer, self._offer = self._offer, None
        if offer is None:
            return
        if offer.hasFocus():
            # Otherwise Qt would pass the keyboard to the next control, which may be a text.
            offer.clearFocus()
            if self._focus_before and isValid(self._focus_before) and self._focus_before.isVisible():
                self._focus_before.setFocus()
        offer.hide()
        offer.deleteLater()

    def setVisible(self, visible: bool) -> None:
        if not visible:
            self._drop_offer()
            self._timer.stop()
            self._window.removeEventFilter(self)
            self._make_room(0)
        super().setVisible(visible)

    def _place(self) -> None:
        window, spare = self._window, self.spare
        width = self._label.fontMetrics().size(0, self._label.text()).width() + 30
        height = self.heightForWidth(width)
        is_under = window.contentsMargins().bottom() > 0 or self._offer is not None
        used = spare.sizeHint().width() + 3 * _GAP if spare else 0
        if spare and spare.isVisible() and not is_under and used + width <= spare.width() and height <= spare.height():
            self.setGeometry(QRect(spare.mapTo(window, QPoint(used, 0)), QSize(width, spare.height())))
        else:
            width = window.width() - 2 * _GAP
            height = self.heightForWidth(width) + 2 * _GAP
            self._make_room(height + _GAP)
            self.setGeometry(_GAP, window.height() - height - _GAP, width, height)

    def _make_room(self, height: int) -> None:
        """A dialog grows by that much. Another window may fill the screen, so its content shrinks instead."""
        if not isinstance(self._window, QDialog) and (layout := self._window.layout()):
            limits = QLayout.SizeConstraint
            layout.setSizeConstraint(limits.SetNoConstraint if height else limits.SetDefaultConstraint)
        self._window.setContentsMargins(0, 0, 0, height)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _MOVES and self.isVisible():
            self._place()
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.hide()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()
