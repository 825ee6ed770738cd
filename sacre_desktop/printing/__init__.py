"""Pages for PDF or printer, drawn with QtGui alone."""
