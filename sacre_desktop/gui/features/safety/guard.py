"""Watches the campaign's file: other writers and copies, failed writes, unreadable records and failed backups."""

from contextlib import suppress
from functools import partial

from PySide6.QtCore import QFileSystemWatcher, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from sacre_desktop.campaign import Damaged, FileFault
from sacre_desktop.gui.core.context import Context
from sacre_desktop.gui.features.safety import dialogs, rescue
from sacre_desktop.gui.features.safety.background import in_background
from sacre_desktop.gui.features.safety.backup_schedule import BackupSchedule
from sacre_desktop.gui.features.safety.merging import is_merged
from sacre_desktop.gui.features.safety.nearby_copies import NearbyCopies
from sacre_desktop.storage.backups import Backup
from sacre_desktop.storage.rescue import HistoryKept

_SETTLE_MS = 60
HOLD_FILE_MS = 1500
"""Opening the file again for each key would have an antivirus scan it each time."""


class Guard(QObject):
    """Lives as long as its context."""

    status_changed = Signal()

    def __init__(self, context: Context, *, back_up: bool) -> None:
        super().__init__(context)
        self._context, self._campaign = context, context.campaign
        self._fault: FileFault | None = None
        self._set_aside: set[str] = set()
        self._backup_faults: set[str] = set()
        self._open = True
        self._watcher = QFileSystemWatcher([str(self._campaign.path)], self)
        self._settled = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settled.timeout.connect(self._follow)
        self._watcher.fileChanged.connect(self._stirred)
        self._watcher.directoryChanged.connect(self._stirred)
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            # A network folder sends no notice of its changes.
            app.focusWindowChanged.connect(self._stirred)
        # Queued, so that no dialog opens in the middle of the key that caused it.
        self._context.changed.connect(self._report, Qt.ConnectionType.QueuedConnection)
        self._context.closing.connect(self._stop)
        # A change of this window's has just caught up with the file, so the look that it causes can wait for a pause.
        self._campaign.subscribe(self._settled.start)
        self._schedule = BackupSchedule(context) if back_up else None
        if self._schedule:
            self._schedule.finished.connect(self._report_backup)
            # Jobs run in order, so this one ends before the opening backup becomes the file's last.
            find = partial(rescue.find_later_backup, self._campaign.path, self._campaign.identity)
            in_background(find, self, self._report_later_backup)
            NearbyCopies(context)
        self._idle = QTimer(self, singleShot=True, interval=HOLD_FILE_MS)
        self._idle.timeout.connect(self._campaign.release_file)
        self._idle.start()
        self._campaign.on_file_held(self._idle.start)
        context.typed_text.status_changed.connect(self.status_changed)
        context.typed_text.failed_again.connect(self._ignore_fault)
        QTimer.singleShot(0, self, self._report_opening)

    def status(self) -> tuple[str, bool]:
        """Returns what the status bar says of the file, and whether that is a warning."""
        name, typed = self._campaign.path.name, self._context.typed_text
        if typed.has_unsaved:
            return f"Texte non enregistré · {self._campaign.fault or name}", True
        if self._campaign.fault:
            return f"Le dernier changement n’a pas été enregistré · {self._campaign.fault}", True
        if typed.in_progress:
            return f"Saisie en cours · {name}", False
        if self._schedule and self._schedule.faults:
            return f"Enregistré · {name} · la dernière sauvegarde automatique a échoué", True
        if self._schedule and self._schedule.second_is_absent:
            return f"Enregistré · {name} · le second dossier de sauvegarde est absent", True
        return f"Enregistré · {name}", False

    def _stop(self) -> None:
        rescue.back_up_unsaved_text(self._context)
        for displaced in self._campaign.displaced:
            with suppress(FileFault):
                rescue.back_up_displaced(self._context, displaced)
        self._open = False
        self._settled.stop()
        self._unwatch()

    def _unwatch(self) -> None:
        if watched := self._watcher.files() + self._watcher.directories():
            self._watcher.removePaths(watched)

    def _stirred(self) -> None:
        if self._open and not self._settled.isActive():
            self._settled.start()

    def _follow(self) -> None:
        # A file that was replaced is no longer watched, and one that is missing can only be awaited in its folder.
        self._unwatch()
        if not self._watcher.addPath(str(self._campaign.path)):
            self._watcher.addPath(str(self._campaign.path.parent))
        if self._campaign.refresh():
            self._context.changed.emit()

    def _ignore_fault(self) -> None:
        self._fault = self._campaign.fault

    def _report_opening(self) -> None:
        if self._open and (backup := rescue.take_unsaved_text_backup(self._context)):
            dialogs.report_unsaved_text_backup(self._context, backup)
        self._report()

    def _report_later_backup(self, backup: Backup | None) -> None:
        if self._open and backup:
            self._report_unless_merged(backup, HistoryKept.ALL)

    def _report_unless_merged(self, backup: Backup, kept: HistoryKept) -> None:
        """Nothing is missing from a new file into which the former one was merged elsewhere."""

        def report(merged: bool | None) -> None:
            if self._open and not merged:
                dialogs.report_replaced(self._context, backup, kept, can_merge=merged is not None)

        in_background(partial(is_merged, self._campaign.path, backup.path), self, report)

    def _report_replacement(self) -> None:
        displaced = self._campaign.displaced.pop(0)
        try:
            self._report_unless_merged(*rescue.back_up_displaced(self._context, displaced))
        except FileFault as fault:
            dialogs.ask_to_keep(self._context, displaced, fault)

    def _report(self) -> None:
        while self._open and self._campaign.displaced:
            self._report_replacement()
        fault, set_aside = self._campaign.fault, self._campaign.set_aside
        if not self._open:
            return
        # Noted first, since a dialog that opens lets waiting events through.
        is_new, self._fault = fault is not self._fault, fault
        is_known = self._set_aside.issuperset(set_aside)
        self._set_aside.update(set_aside)
        if fault and is_new:
            dialogs.offer_copy(self._context, "Ce changement n’a pas été enregistré", fault)
        elif not is_known:
            dialogs.report_set_aside(self._context)

    def _report_backup(self) -> None:
        self.status_changed.emit()
        for fault in self._schedule.faults if self._schedule and self._open else ():
            # A backup's name changes with each attempt, so its fault is told apart by the cause alone.
            cause = str(fault).rpartition("»")[2]
            if cause in self._backup_faults:
                continue
            self._backup_faults.add(cause)
            if isinstance(fault, Damaged):
                dialogs.offer_copy(self._context, "Le fichier de la campagne est abîmé", fault)
            else:
                self._context.refuse(f"La sauvegarde automatique a échoué. {fault}")
