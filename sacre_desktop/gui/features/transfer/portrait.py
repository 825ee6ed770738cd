"""The frame that shows a character's or a creature's portrait, and takes a new one."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QPainter, QPainterPath, QPaintEvent, QPixmap

from sacre_desktop.graphics.pictures import PICTURE_FILES, PORTRAIT_SIZE, face_area, read_portrait, stored_image
from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.core.handout import Handout
from sacre_desktop.gui.features.transfer.dropping import dragged_file
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.widgets import icon
from sacre_desktop.gui.widgets.actions import Action
from sacre_desktop.gui.widgets.badges import Badge
from sacre_desktop.gui.widgets.file_dialogs import ask_file_to_open
from sacre_desktop.gui.widgets.menu_button import MenuButton
from sacre_desktop.gui.widgets.painted_text import CENTRE, write
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.base.refusal import Refusal
from sacre_desktop.rules.campaign.chronicle_lines import note_meeting
from sacre_desktop.rules.characters.identity import set_portrait
from sacre_desktop.rules.model.bestiary import Creature
from sacre_desktop.rules.model.character import Character, Portrait, Role


def show_portrait(context: Context, character: Id) -> None:
    if portrait := context.state.portrait(character):
        picture = QByteArray.fromBase64(portrait.image.encode()).data()
        owner = context.state.find(Creature, character) or context.state.get(Character, character)
        if isinstance(owner, Character) and owner.role is Role.NPC:
            context.run(note_meeting(character, context.campaign.last_step))
        context.show_players(Handout(owner.name, picture=bytes(picture)))


class PortraitButton(MenuButton):
    def __init__(self, context: Context) -> None:
        super().__init__("Portrait", self._choices, "choice", icon="")
        self._context = context
        self._character: Id = 0
        self._stored: Portrait | None = None
        self._picture, self._emblem = QPixmap(), ""
        self.setAcceptDrops(True)

    def show_character(self, character: Id) -> None:
        self._character = character
        self.setFixedSize(self.sizeHint())
        if (stored := self._context.state.find(Portrait, character)) is not self._stored:
            self._stored = stored
            self._picture = self._decoded(stored) if stored else QPixmap()
        self._emblem = Badge.of(self._context.state, character).emblem
        self.update()

    def _decoded(self, stored: Portrait) -> QPixmap:
        """An imported portrait may be anything: the empty frame shows for one that is no picture."""
        image = stored_image(stored.image, PORTRAIT_SIZE)
        size = self.sizeHint() * 2 * self.devicePixelRatio()
        fill, smooth = Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
        return QPixmap.fromImage(image.scaled(size, fill, smooth) if image.width() > size.width() else image)

    def _choices(self) -> list[Action]:
        choices: list[Action] = [Action("Choisir une image…", self._ask)]
        if self._stored:
            choices.insert(0, Action("Montrer aux joueurs", partial(show_portrait, self._context, self._character)))
            choices.append(
                Action("Retirer le portrait", lambda: self._context.run(set_portrait(self._character, None)))
            )
        return choices

    def _ask(self) -> None:
        ask_file_to_open(self._context.window, "Choisir un portrait", Path.home(), PICTURE_FILES, self._take)

    def _take(self, path: Path) -> None:
        try:
            self._context.run(set_portrait(self._character, read_portrait(path)))
        except Refusal as refusal:
            self._context.refuse(str(refusal))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(dragged_file(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._take(Path(event.mimeData().urls()[0].toLocalFile()))

    def sizeHint(self) -> QSize:
        return QSize(theme.px(78), theme.px(90))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            (self._paint_frame if self._picture.isNull() else self._paint_picture)(painter)

    def _paint_frame(self, painter: QPainter) -> None:
        side = theme.px(48 if self._emblem else 30)
        drawn = Badge(emblem=self._emblem).icon() if self._emblem else icon("user-round", "muted")
        drawn.paint(painter, (self.width() - side) // 2, theme.px(33) - side // 2, side, side)
        write(painter, self.rect().adjusted(0, theme.px(52), 0, 0), "portrait", "small", "muted", CENTRE)

    def _paint_picture(self, painter: QPainter) -> None:
        """Paints the portrait, with the guild's emblem in a corner."""
        frame, outline = QRectF(self.rect().adjusted(2, 2, -2, -2)), QPainterPath()
        outline.addRoundedRect(frame, 6, 6)
        painter.setClipPath(outline)
        painter.drawPixmap(frame, self._picture, face_area(self._picture.size(), frame.size()))
        if self._emblem:
            side = theme.px(26)
            Badge(emblem=self._emblem).paint(
                painter, QRect(self.width() - side - 4, self.height() - side - 4, side, side)
            )
