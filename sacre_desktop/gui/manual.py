"""The illustrated manual, read from the app's own files."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QResizeEvent, QTextBlock, QTextCharFormat, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from sacre_desktop.gui import theme
from sacre_desktop.gui.kit import Dialog, SearchField, column, named, row
from sacre_desktop.locations import resource

_MARGIN = 18


class _Pages(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Texte du manuel")
        self._pictures: dict[str, QImage] = {}
        self.setOpenLinks(False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.document().setDocumentMargin(_MARGIN)
        self.setMarkdown(resource("manual", "index.md").read_text(encoding="utf-8"))
        self.chapters: list[QTextBlock] = []
        block = self.document().begin()
        while block.isValid():
            self._dress(block)
            block = block.next()
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                layout = table.format()
                layout.setCellPadding(5)
                layout.setBorderBrush(theme.color("outline"))
                table.setFormat(layout)

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        return self._picture(QUrl(name).path())

    def scroll_to(self, block: QTextBlock) -> None:
        self.verticalScrollBar().setValue(int(self.document().documentLayout().blockBoundingRect(block).top()))

    def find_next(self, text: str) -> None:
        if not self.find(text):
            self.moveCursor(QTextCursor.MoveOperation.Start)
            self.find(text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            for name in list(self._pictures):
                self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), self._picture(name))
            self.document().markContentsDirty(0, self.document().characterCount())

    def _picture(self, name: str) -> QImage:
        """No wider than the page. Qt's own scaling in rich text would leave small print jagged."""
        if name not in self._pictures:
            self._pictures[name] = QImage(str(resource("manual", name)))
        picture, room = self._pictures[name], max(100, self.viewport().width() - 2 * _MARGIN - 2)
        if picture.width() <= room:
            return picture
        ratio = self.devicePixelRatioF()
        fitted = picture.scaledToWidth(int(room * ratio), Qt.TransformationMode.SmoothTransformation)
        fitted.setDevicePixelRatio(ratio)
        return fitted

    def _dress(self, block: QTextBlock) -> None:
        layout, cursor = block.blockFormat(), QTextCursor(block)
        if level := layout.headingLevel():
            layout.setTopMargin(0 if level == 1 else theme.px(22))
            layout.setBottomMargin(theme.px(6))
            style = QTextCharFormat()
            style.setFont(theme.font("title" if level < 3 else "heading"))
            style.setForeground(theme.color("accent" if level < 3 else "text"))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            cursor.setCharFormat(style)
            cursor.setBlockFormat(layout)
        if level == 2:
            self.chapters.append(block)


def show_manual(parent: QWidget) -> None:
    pages = _Pages()
    search = SearchField("Rechercher dans le manuel")
    search.returnPressed.connect(lambda: pages.find_next(search.text()))
    contents = named(QListWidget(), "Sommaire")
    contents.setWordWrap(True)
    contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    contents.addItems([chapter.text() for chapter in pages.chapters])
    contents.currentRowChanged.connect(lambda index: pages.scroll_to(pages.chapters[index]))
    dialog = Dialog(parent, "Manuel", row((column(search, contents), 1), (pages, 4)), accept="", cancel="Fermer")
    dialog.resize(parent.size() * 0.94)
    dialog.show()
