import pytest


@pytest.fixture(autouse=True)
def fonts_can_load(qapp):
    """Pages need an application, and no window."""
