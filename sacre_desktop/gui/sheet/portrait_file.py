"""From a picture on disk to the small JPEG that the campaign keeps."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter

from sacre_desktop.rules.base.french import quote
from sacre_desktop.rules.base.limits import MAX_FILE_BYTES, MAX_PORTRAIT_PIXELS
from sacre_desktop.rules.base.refusal import Refusal

SUFFIXES = ("png", "jpg", "jpeg", "webp", "gif", "bmp")
STORED_SIZE = QSize(640, 640)
"""Sharp on paper at 300 dots an inch, and well under the stored limit even for pure noise."""
_QUALITY = 85


def read_portrait(path: Path) -> str:
    """In base 64. The file's weight and the picture's size are checked before any pixel is decoded."""
    name = quote(path.name)
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError:
        raise Refusal(f"{name} est introuvable, ou ne peut pas être lu.") from None
    if len(content) > MAX_FILE_BYTES:
        raise Refusal(f"{name} est trop lourd : un portrait pèse {MAX_FILE_BYTES // 2**20} Mo au plus.")
    return _as_jpeg(scaled_picture(QByteArray(content), name))


def scaled_picture(content: QByteArray, name: str) -> QImage:
    """`name` heads the refusal."""
    source = QBuffer()
    source.setData(content)
    reader = QImageReader(source)
    size = reader.size()
    if reader.format().toStdString() not in SUFFIXES or size.isEmpty():
        raise Refusal(f"{name} n’est pas une image PNG, JPEG, WebP, GIF ou BMP.")
    if size.width() * size.height() > MAX_PORTRAIT_PIXELS:
        limit = f"{MAX_PORTRAIT_PIXELS // 10**6} millions de pixels"
        raise Refusal(f"{name} mesure {size.width()} × {size.height()} : un portrait compte {limit} au plus.")
    reader.setAutoTransform(True)
    if size.boundedTo(STORED_SIZE) != size:
        reader.setScaledSize(size.scaled(STORED_SIZE, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1)))
    image = reader.read()
    if image.isNull():
        raise Refusal(f"{name} est une image abîmée, ou trop lourde une fois ouverte.")
    return image


def _as_jpeg(image: QImage) -> str:
    """On white, as on paper, where the picture was transparent."""
    flat = QImage(image.size(), QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), image)
    target = QBuffer()
    target.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(target, b"jpeg")
    writer.setQuality(_QUALITY)
    writer.write(flat)
    return target.data().toBase64().toStdString()
