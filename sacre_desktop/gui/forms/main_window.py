# Compiled from ui/main_window.ui by packaging/compile_forms.py. Do not edit.
# ruff: noqa
# fmt: off
from PySide6.QtCore import QMetaObject
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QSizePolicy, QSpacerItem, QStackedWidget, QTabBar, QVBoxLayout, QWidget

class Ui_MainWindow(object):
    def setupUi(self, MainWindow):
        if not MainWindow.objectName():
            MainWindow.setObjectName(u"MainWindow")
        MainWindow.resize(1366, 740)
        self.pages = QStackedWidget(MainWindow)
        self.pages.setObjectName(u"pages")
        self.desk_page = QWidget()
        self.desk_page.setObjectName(u"desk_page")
        self.desk_column = QVBoxLayout(self.desk_page)
        self.desk_column.setSpacing(0)
        self.desk_column.setObjectName(u"desk_column")
        self.desk_column.setContentsMargins(0, 0, 0, 0)
        self.top_bar = QFrame(self.desk_page)
        self.top_bar.setObjectName(u"top_bar")
        self.top_row = QHBoxLayout(self.top_bar)
        self.top_row.setSpacing(12)
        self.top_row.setObjectName(u"top_row")
        self.top_row.setContentsMargins(18, 0, 12, 0)
        self.brand = QLabel(self.top_bar)
        self.brand.setObjectName(u"brand")
        self.brand.setText(u"Le Sacre")
        self.brand.setProperty(u"role", u"brand")

        self.top_row.addWidget(self.brand)

        self.place_tabs = QTabBar(self.top_bar)
        self.place_tabs.setObjectName(u"place_tabs")
#if QT_CONFIG(accessibility)
        self.place_tabs.setAccessibleName(u"\u00c9crans")
#endif // QT_CONFIG(accessibility)

        self.top_row.addWidget(self.place_tabs)

        self.top_gap = QSpacerItem(0, 0, QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)

        self.top_row.addItem(self.top_gap)


        self.desk_column.addWidget(self.top_bar)

        self.places = QStackedWidget(self.desk_page)
        self.places.setObjectName(u"places")

        self.desk_column.addWidget(self.places)

        self.status_bar = QFrame(self.desk_page)
        self.status_bar.setObjectName(u"status_bar")
        self.status_row = QHBoxLayout(self.status_bar)
        self.status_row.setSpacing(8)
        self.status_row.setObjectName(u"status_row")
        self.status_row.setContentsMargins(18, 0, 12, 0)

        self.desk_column.addWidget(self.status_bar)

        self.desk_column.setStretch(1, 1)
        self.pages.addWidget(self.desk_page)
        MainWindow.setCentralWidget(self.pages)

        self.retranslateUi(MainWindow)

        QMetaObject.connectSlotsByName(MainWindow)
    # setupUi

    def retranslateUi(self, MainWindow):
        pass
    # retranslateUi
