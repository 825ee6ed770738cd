"""The small round picture beside a name: a portrait, or else a guild's emblem, or else a letter or a number."""

import re
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QIcon, QImage, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from sacre_desktop.graphics.icons import vector_icon
from sacre_desktop.graphics.pictures import face_area, stored_image
from sacre_desktop.gui.theme import theme
from sacre_desktop.gui.theme.colors import Colors
from sacre_desktop.gui.widgets.icons import icon
from sacre_desktop.rules.base.limits import Id
from sacre_desktop.rules.engine.combatant import Combatant
from sacre_desktop.rules.model.character import Character, Role
from sacre_desktop.rules.model.fight import Side
from sacre_desktop.rules.model.state import State

_DRAWN_AT = 96
_RING = 1 / 24
"""The ring's width, as a share of the badge's."""
_FOE_GROUND, _ON_FOE = "#8a2548", "#fff4f6"
_LABEL = re.compile(r"[^×]+ (\d{1,3}|[A-Z]{1,2})")


def medallion_text(name: str) -> str:
    """Returns what tells a fighter from his like: « 2 » for « Bandit 2 », else his initial."""
    return match[1] if (match := _LABEL.fullmatch(name)) else name[:1].upper()


class Badge(NamedTuple):
    portrait: str = ""
    emblem: str = ""
    initial: str = ""
    foe: bool = False

    @staticmethod
    def of(state: State, who: Id) -> "Badge":
        """Returns the badge of a character, or of a creature's copy."""
        character, portrait = state.find(Character, who), state.portrait(who)
        emblem = state.book.guild(character.guild).emblem if character and character.guild else ""
        name, foe = (character.name, character.role is Role.FOE) if character else ("", False)
        return Badge(portrait.image if portrait else "", emblem, medallion_text(name), foe)

    @staticmethod
    def of_fighter(state: State, who: Combatant) -> "Badge":
        """Returns his badge under the name and on the side that he has in his fight."""
        badge = Badge.of(state, who.id)
        return badge._replace(initial=medallion_text(who.name), foe=who.side is Side.FOES) if who.side else badge

    def icon(self) -> QIcon:
        """Returns an icon in the present theme, for a row of a list or a check box."""
        return _icon(self, theme.colors())

    def paint(self, painter: QPainter, square: QRect) -> None:
        self.icon().paint(painter, square)


@lru_cache(maxsize=512)
def _icon(badge: Badge, colors: Colors) -> QIcon:
    pixmap = QPixmap(_DRAWN_AT, _DRAWN_AT)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        paint_medallion(painter, QRectF(pixmap.rect()), badge, _face(badge.portrait) if badge.portrait else None)
    made = QIcon(pixmap)
    # Otherwise Qt tints it in a selected row.
    made.addPixmap(pixmap, QIcon.Mode.Selected)
    return made


def paint_medallion(painter: QPainter, square: QRectF, badge: Badge, face: QImage | None = None) -> None:
    """Paints a badge at any size. `face` is its portrait, already cut to that size."""
    colors, side = theme.colors(), square.width()
    ring = side * _RING
    disc = square.adjusted(ring / 2, ring / 2, -ring / 2, -ring / 2)
    edge = colors.foe if badge.foe else colors.gold if face or badge.emblem else colors.outline
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(edge), ring))
    painter.setBrush(QBrush(face) if face else QColor(_FOE_GROUND if badge.foe else colors.chip))
    painter.drawEllipse(disc)
    if not face and badge.emblem:
        inset, ink = side * 0.19, _ON_FOE if badge.foe else colors.ornament
        vector_icon(badge.emblem, ink).render(painter, disc.adjusted(inset, inset, -inset, -inset))
    elif not face:
        font = theme.font("strong" if badge.initial.isdecimal() else "title")
        font.setPixelSize(max(1, round(side * (0.56 if len(badge.initial) < 3 else 0.42))))
        painter.setFont(font)
        painter.setPen(QColor(_ON_FOE if badge.foe else colors.muted))
        painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, badge.initial)


def _face(stored: str) -> QImage | None:
    square = QSize(_DRAWN_AT, _DRAWN_AT)
    image = stored_image(stored, square * 3)
    if image.isNull():
        return None
    part = image.copy(face_area(image.size(), square.toSizeF()).toAlignedRect())
    return part.scaled(square, mode=Qt.TransformationMode.SmoothTransformation)


class BadgeView(QWidget):
    """A badge that follows the theme and the text size. `side` is at the normal size."""

    def __init__(self, side: int, badge: Badge | None = None) -> None:
        super().__init__()
        self._side, self.badge = side, badge or Badge()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_badge(self, badge: Badge) -> None:
        self.badge = badge
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(self._side), theme.px(self._side))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            self._paint(painter)

    def _paint(self, painter: QPainter) -> None:
        self.badge.paint(painter, self.rect())


class GlyphView(BadgeView):
    """The emblem of an item or a power, without a disc."""

    def __init__(self, emblem: str) -> None:
        super().__init__(22, Badge(emblem=emblem))

    def _paint(self, painter: QPainter) -> None:
        icon(self.badge.emblem, "ornament").paint(painter, self.rect())
