"""The drop-down list."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QStyle, QStyleOptionComboBox

from sacre_desktop.gui.widgets.labels import elided


class ComboBox(QComboBox):
    """Use it for any QComboBox: a long choice ends in …, and the list bears the name of the box."""

    def let_shrink(self) -> None:
        """Otherwise it insists on the width of its longest choice."""
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def showPopup(self) -> None:
        self.view().setAccessibleName(self.accessibleName())
        super().showPopup()

    def paintEvent(self, event: QPaintEvent) -> None:
        option, whole = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        room = self.style().subControlRect(whole, option, QStyle.SubControl.SC_ComboBoxEditField, self)
        option.currentText = elided(self.fontMetrics(), option.currentText, room.width())
        with QPainter(self) as painter:
            self.style().drawComplexControl(whole, option, painter, self)
            self.style().drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)
