"""The tables as they are today. They are made by `migrations.py`, and a test holds the two together."""

from enum import IntEnum

from sqlmodel import Field, SQLModel


class Status(IntEnum):
    DONE = 0
    UNDONE = 1
    """Can be redone, and is discarded by the next new step."""
    REWOUND = 2
    """A step that can be redone, and is abandoned by the next new step."""
    ABANDONED = 3
    """A step that is only shown, greyed, in the log."""
    DISCARDED = 4
    """In no log. It stays so that the Corbeille can read its revisions."""
    NOT_KEPT = 5
    """In no log: the losing side of a merge's conflict. For each entity, the value kept and then the other."""


class _Row(SQLModel):
    # A table's rows are never validated, so pydantic need not build their validators.
    model_config = {"defer_build": True}


class HeadRow(_Row, table=True):
    __tablename__ = "head"

    campaign: str = Field(primary_key=True)
    """Drawn at creation, and shared by copies and backups."""
    stamp: int
    """Drawn anew by every write, so that another window can tell that it is behind."""
    next_id: int
    cursor: int
    """The last step that is done, or 0."""


class FormerStampRow(_Row, table=True):
    """A stamp that the file once had, added by a trigger. A file that lacks a known stamp has been replaced."""

    __tablename__ = "former_stamp"

    id: int = Field(primary_key=True)
    stamp: int


class StepRow(_Row, table=True):
    __tablename__ = "step"

    id: int = Field(primary_key=True)
    status: int
    at: int
    fight: int | None
    title: str
    lines: str
    play: str | None
    """The step's command, answers and ids. A step of format 1 has none, nor has the first step of a correction."""
    events: str | None
    """The step's events; None in format 1."""
    batch: int | None
    """The first of the steps that are undone and redone together with this one."""
    batch_title: str | None
    origin: int | None
    """The id that a step played again by a correction first had, which is its position in the story."""
    replaced_by: int | None
    """The correction that played it again or dropped it. That counts only while the correction is done."""
    dropped: bool | None
    uid: int | None
    """Names the step in every copy. A typed field's next save draws another, since it changes the step."""
    parent: int | None
    """The uid of the step on whose state its revisions were written."""
    merged: int | None
    """On the step that ends a merge, the uid of the step that opens it. Its parent is the other copy's last step."""
    brought: int | None
    """On a step that a merge copied from another file, the uid under which it was first played."""
    night: int | None
    """The game night of a step that a merge brought, or of the one that ends a merge."""


class LineageRow(_Row, table=True):
    """A state that this copy went through, or one that it merged. The last row is the present one."""

    __tablename__ = "lineage"

    id: int = Field(primary_key=True)
    uid: int
    parent: int | None
    merged: int | None
    """The state of the other copy that a merge took in."""
    step: int | None
    """The uid of the last step done, if there is one."""


class DrawnIdsRow(_Row, table=True):
    """The ids that one write drew. Another copy may hold them under other numbers, and the same uid."""

    __tablename__ = "drawn_ids"

    first: int = Field(primary_key=True)
    count: int
    uid: int


class RevisionRow(_Row, table=True):
    """One value of one entity. Without data, it records a removal; without a step, it is outside history."""

    __tablename__ = "revision"

    id: int = Field(primary_key=True)
    step: int | None
    kind: str
    entity: int
    previous: int | None
    data: str | None


class PresentRow(_Row, table=True):
    """The current revision of one entity."""

    __tablename__ = "present"

    kind: str = Field(primary_key=True)
    entity: int = Field(primary_key=True)
    revision: int
