"""The system's own choice of a printer."""

from collections.abc import Callable

from PySide6.QtGui import QPagedPaintDevice, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QTabBar, QWidget

from sacre_desktop.printing.pages import Format


def ask_printer(parent: QWidget, title: str, paper: Format, then: Callable[[QPagedPaintDevice], object]) -> None:
    """`then` is not called if the GM cancels."""
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setPageSize(QPageSize(paper.qt_id))
    printer.setFullPage(True)
    dialog = QPrintDialog(printer, parent)
    dialog.setWindowTitle("Imprimer")
    # Every sheet asked for is recorded as printed, so none may be left out here.
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    # Qt's own dialog would still offer a range, partly in English, and shows it again if it is merely hidden.
    if pages := dialog.findChild(QWidget, "gbPrintRange"):
        out_of_sight = QWidget(dialog)
        out_of_sight.hide()
        pages.setParent(out_of_sight)
    if tabs := dialog.findChild(QTabBar):
        tabs.setAccessibleName("Réglages de l’impression")
    if dialog.exec():
        then(printer)
    dialog.deleteLater()
