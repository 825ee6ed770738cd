"""Reading what is on screen, and finding there what a test names."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)

_SPACES = str.maketrans("\u00a0\u202f", "  ")


def plain(text):
    """With ordinary spaces, so that a test need not spell out the no-break ones."""
    return text.translate(_SPACES)


def caption(text):
    return plain("&".join(part.replace("&", "") for part in text.partition("\t")[0].split("&&")))


def best(wanted, named, what):
    """The first thing with exactly that name, else with the only name that begins with those words."""
    wanted, named = plain(wanted), [(plain(name), thing) for name, thing in named if name]
    found = [each for each in named if each[0] == wanted]
    found = found or [each for each in named if re.match(rf"{re.escape(wanted)}(?:(?<=\W)|(?!\w))", each[0])]
    names = sorted({name for name, _ in found or named})
    assert found, f"No {what} « {wanted} » among {names}"
    assert len(names) == 1, f"« {wanted} » begins several names: {names}"
    return found[0][1]


def _cells(view, parent=None):
    model = view.model()
    if model is None or view.inherits("QHeaderView"):
        return
    parent = parent or view.rootIndex()
    for row in range(model.rowCount(parent)):
        column = 0
        while (index := model.index(row, column, parent)).isValid():
            column += 1
            text = index.data() or index.data(Qt.ItemDataRole.AccessibleTextRole)
            if isinstance(text, str | int) and not view.isIndexHidden(index):
                yield str(text), index
            if view.inherits("QTreeView") and view.isExpanded(index):
                yield from _cells(view, index)


def _cell_point(view, index):
    view.scrollTo(index)
    return view.viewport(), view.visualRect(index).center()


def visible(front, kind):
    return [each for each in front.findChildren(kind) if each.isVisible()]


def said_by(front):
    lines = []
    for each in visible(front, QWidget):
        if isinstance(each, QLabel) and each.textFormat() != Qt.TextFormat.PlainText:
            lines.append(QTextDocumentFragment.fromHtml(each.text()).toPlainText())
        elif isinstance(each, QLabel | QLineEdit):
            lines.append(each.text())
        elif isinstance(each, QAbstractButton):
            lines.append(caption(each.text()))
        elif isinstance(each, QPlainTextEdit | QTextEdit):
            lines.append(each.toPlainText())
        elif isinstance(each, QComboBox):
            lines.append(each.currentText())
        elif isinstance(each, QAbstractItemView):
            lines += [text for text, _ in _cells(each)]
    return plain("\n".join(filter(None, lines)))


def targets(front):
    """Names, each with a function that gives the widget and the point to click."""
    found = []
    if popup := QApplication.activePopupWidget():
        for action in popup.actions():
            found.append((caption(action.text()), lambda a=action: (popup, popup.actionGeometry(a).center())))
    for button in visible(front, QAbstractButton):
        found += [(name, lambda b=button: (b, None)) for name in (caption(button.text()), button.accessibleName())]
    for bar in visible(front, QTabBar):
        for tab in range(bar.count()):
            found.append((caption(bar.tabText(tab)), lambda b=bar, t=tab: (b, b.tabRect(t).center())))
    for view in visible(front, QAbstractItemView):
        found += [(text, lambda v=view, i=index: _cell_point(v, i)) for text, index in _cells(view)]
    return found + [(each.accessibleName(), lambda w=each: (w, None)) for each in visible(front, QWidget)]
