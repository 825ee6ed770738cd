"""The window."""

import sacre_desktop.graphics  # noqa: F401  # Loads Qt without its import hook.
