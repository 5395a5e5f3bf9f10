"""Full-colour drawing for the pictures that are made rarely, and so need no fixed palette."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageOps

WIDTH = 640
RAIL, FELT, WHITE, SOFT, GOLD = "#0b1f1a", "#1b5a45", "#ffffff", "#b4d2c6", "#ffcf40"
_OVERSAMPLE = 3

Box = tuple[int, int, int, int]


def felt(height: int) -> Image.Image:
    """A background that is lit in the middle."""
    return ImageOps.colorize(Image.radial_gradient("L").resize((WIDTH, height)), FELT, RAIL)


def block(image: Image.Image, box: Box, radius: int, colour: str) -> None:
    """A rounded rectangle. It is drawn large and reduced, since Pillow does not smooth edges."""
    left, top, right, bottom = box
    shape = Image.new("L", ((right - left) * _OVERSAMPLE, (bottom - top) * _OVERSAMPLE))
    whole = (0, 0, shape.width - 1, shape.height - 1)
    ImageDraw.Draw(shape).rounded_rectangle(whole, radius * _OVERSAMPLE, 255)
    image.paste(colour, (left, top), shape.reduce(_OVERSAMPLE))


def write(
    image: Image.Image, text: Image.Image, x: int, middle: int, colour: str, align: float = 0.5
) -> None:
    """`align` is the share of the text that lies to the left of `x`."""
    image.paste(colour, (x - round(text.width * align), middle - text.height // 2), text)


def as_png(image: Image.Image) -> bytes:
    png = BytesIO()
    image.save(png, "PNG", compress_level=3)
    return png.getvalue()
