"""The tables as they are today. They are made by `migrations.py`, and a test holds the two together."""

from enum import IntEnum

from sqlalchemy import Boolean, Column, Integer, MetaData, Table, Text


class Status(IntEnum):
    DONE = 0
    UNDONE = 1
    """Can be redone, and is deleted by the next new step."""
    REWOUND = 2
    """Can be redone, and is abandoned by the next new step."""
    ABANDONED = 3
    """Only shown, greyed, in the log."""


metadata = MetaData()

head = Table(
    "head",
    metadata,
    # Drawn at creation, and shared by copies and backups.
    Column("campaign", Text, primary_key=True),
    # Drawn anew by every write, so that another window can tell that it is behind.
    Column("stamp", Integer),
    Column("next_id", Integer),
    # The last step that is done, or 0.
    Column("cursor", Integer),
)

# Filled by a trigger. A file that never had the stamp that a window knows has been replaced by another copy.
former_stamp = Table("former_stamp", metadata, Column("id", Integer, primary_key=True), Column("stamp", Integer))

step = Table(
    "step",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("status", Integer),
    Column("at", Integer),
    Column("fight", Integer),
    Column("title", Text),
    Column("lines", Text),
    # Its command, answers and ids. A step of format 1 has none, nor has the first step of a correction.
    Column("play", Text),
    # None in format 1.
    Column("events", Text),
    # The first of the steps that are undone and redone together with this one.
    Column("batch", Integer),
    Column("batch_title", Text),
    # For a step played again by a correction: the id that it first had, which is its position in the story.
    Column("origin", Integer),
    # The correction that played it again or dropped it. That counts only while the correction is done.
    Column("replaced_by", Integer),
    Column("dropped", Boolean),
)

# One value of one entity. Without data, it records a removal; without a step, it is outside history.
revision = Table(
    "revision",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("step", Integer),
    Column("kind", Text),
    Column("entity", Integer),
    Column("previous", Integer),
    Column("data", Text),
)

present = Table(
    "present",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("entity", Integer, primary_key=True),
    Column("revision", Integer),
)
