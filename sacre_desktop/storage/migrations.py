"""The SQL that leads to each format, from an empty file. A migration that has shipped is never edited."""

import json
import sqlite3

from ..rules.model.upgrades import UPGRADES, Upgrade

APPLICATION_ID = int.from_bytes(b"Sacr")

MIGRATIONS: list[tuple[str, ...]] = [
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE head (
            campaign TEXT NOT NULL PRIMARY KEY,
            stamp INTEGER NOT NULL,
            next_id INTEGER NOT NULL,
            cursor INTEGER NOT NULL
        ) WITHOUT ROWID""",
        "INSERT INTO head VALUES (lower(hex(randomblob(8))), 0, 1, 0)",
        """CREATE TABLE step (
            id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
            status INTEGER NOT NULL,
            at INTEGER NOT NULL,
            fight INTEGER,
            title TEXT NOT NULL,
            lines TEXT NOT NULL
        )""",
        "CREATE INDEX step_by_fight ON step (fight) WHERE fight IS NOT NULL",
        """CREATE TABLE revision (
            id INTEGER NOT NULL PRIMARY KEY,
            step INTEGER REFERENCES step (id) ON DELETE CASCADE,
            kind TEXT NOT NULL,
            entity INTEGER NOT NULL,
            previous INTEGER,
            data TEXT
        )""",
        "CREATE INDEX revision_by_step ON revision (step)",
        "CREATE INDEX revision_by_entity ON revision (entity, step)",
        """CREATE TABLE present (
            kind TEXT NOT NULL,
            entity INTEGER NOT NULL,
            revision INTEGER NOT NULL,
            PRIMARY KEY (kind, entity)
        ) WITHOUT ROWID""",
    ),
]


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """Applies the missing migrations, each followed by its format's upgraders, in one transaction."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        for number in range(version_of(connection) + 1, len(MIGRATIONS) + 1):
            for statement in MIGRATIONS[number - 1]:
                connection.execute(statement)
            for kind, upgrade in UPGRADES.get(number, {}).items():
                _upgrade_revisions(connection, kind, upgrade)
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _upgrade_revisions(connection: sqlite3.Connection, kind: str, upgrade: Upgrade) -> None:
    """Those of the whole history, one at a time. One that cannot be read keeps its data."""
    for (key,) in connection.execute("SELECT id FROM revision WHERE kind = ? AND data NOT NULL", (kind,)).fetchall():
        (stored,) = connection.execute("SELECT CAST(data AS BLOB) FROM revision WHERE id = ?", (key,)).fetchone()
        try:
            data = json.dumps(upgrade.apply(json.loads(stored)), ensure_ascii=False, separators=(",", ":"))
            connection.execute("UPDATE revision SET data = ? WHERE id = ?", (data, key))
        except (ValueError, RecursionError):
            continue
    if upgrade.new_kind:
        connection.execute("UPDATE revision SET kind = ? WHERE kind = ?", (upgrade.new_kind, kind))
        connection.execute("UPDATE present SET kind = ? WHERE kind = ?", (upgrade.new_kind, kind))
