"""Where the app's own files and the user's files are."""

from pathlib import Path

import platformdirs

APP_FOLDER = "le-sacre"


def resource(*parts: str) -> Path:
    """A shipped file: inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "resources"
    return (installed if installed.is_dir() else package.parent / "resources").joinpath(*parts)


def data_folder() -> Path:
    return platformdirs.user_data_path(APP_FOLDER, appauthor=False)


def config_folder() -> Path:
    return platformdirs.user_config_path(APP_FOLDER, appauthor=False)


def log_folder() -> Path:
    return platformdirs.user_log_path(APP_FOLDER, appauthor=False)
