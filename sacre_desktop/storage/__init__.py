"""The campaign file."""

# PySide6's import hook probes each module when it first sees it imported. Probing the first of these in the middle of
# the second's import makes a circular import, so they are loaded in this order, whenever Qt comes.
from pydantic.errors import PydanticUserError  # noqa: F401
from pydantic.types import Discriminator  # noqa: F401
