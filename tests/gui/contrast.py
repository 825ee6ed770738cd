"""How well one colour reads on another."""

from PySide6.QtGui import QColor


def contrast(first, second):
    """The WCAG 2 ratio."""

    def luminance(name):
        channels = QColor(name).getRgbF()[:3]
        linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted([luminance(first), luminance(second)])
    return (lighter + 0.05) / (darker + 0.05)
