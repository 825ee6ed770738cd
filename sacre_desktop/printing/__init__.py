"""Pages for PDF or printer, drawn with QtGui alone."""

import sacre_desktop.graphics  # noqa: F401  # Loads Qt without its import hook.
