"""The ladder that every file climbs, a new one from the ground. A migration that has shipped is never edited."""

import sqlite3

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
    """To the top in one transaction, or not at all."""
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        for migration in MIGRATIONS[version_of(connection) :]:
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
