"""What lists and tables share."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex
from PySide6.QtWidgets import QAbstractScrollArea, QWidget

Index = QModelIndex | QPersistentModelIndex


def give_own_viewport(view: QAbstractScrollArea) -> None:
    """For the views built at start-up: to wrap a bare widget that Qt made, PySide6 first loads every widget class."""
    view.setViewport(QWidget())
