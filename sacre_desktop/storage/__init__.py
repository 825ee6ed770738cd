"""The campaign file."""

# PySide6's import hook probes each module when it first sees it imported. If the rules were loaded before Qt, that
# first time for this one would be in the middle of SQLModel's import, where the probe makes a circular import.
from pydantic.errors import PydanticUserError  # noqa: F401
