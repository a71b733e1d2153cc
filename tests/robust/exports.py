"""One page, as design tools, browsers and screenshot tools save it."""

import struct
from functools import cache

import numpy as np
from PIL import Image, ImageCms, ImageDraw, ImageFilter, ImageFont

from tracewind.core.bundled import font_file
from tracewind.core.page import Face

BRAND = (225, 29, 72)
# From the Display P3 specification: its primaries in XYZ under D50, and its matrix from linear sRGB.
P3_PRIMARIES = {b"rXYZ": (0.5151, 0.2412, -0.0011), b"gXYZ": (0.292, 0.6922, 0.0419), b"bXYZ": (0.1571, 0.0666, 0.7841)}
P3_FROM_SRGB = np.array([[0.8225, 0.1775, 0], [0.0332, 0.9668, 0], [0.0171, 0.0724, 0.9105]])


class Pen:
    """Draws in CSS pixels."""

    def __init__(self, size, scale, ground):
        self.image, self.scale = Image.new("RGBA", self.scaled(size, scale), ground), scale
        self._draw = ImageDraw.Draw(self.image)

    @staticmethod
    def scaled(lengths, scale):
        return [round(each * scale) for each in lengths]

    def box(self, box, fill, radius=0, outline=None):
        left, top, right, bottom = self.scaled(box, self.scale)
        corners = (left, top, right - 1, bottom - 1)
        self._draw.rounded_rectangle(corners, round(radius * self.scale), fill, outline, round(self.scale))

    def line(self, ends, colour):
        self._draw.line(self.scaled(ends, self.scale), colour, round(self.scale))

    def text(self, place, words, colour, size=16):
        self._draw.text(self.scaled(place, self.scale), words, colour, _font(size * self.scale))


@cache
def _font(size):
    return ImageFont.truetype(font_file(Face("inter", 400)), size)


def page(scale=1, ground="white", ink="#1f2937", size=(1024, 400)):
    pen = Pen(size, scale, ground)
    pen.text((48, 40), "Walk further, worry less", ink, 36)
    for top in range(110, 220, 28):
        pen.text((48, top), "Measure every corner once more, and never carry an answer over", ink)
    pen.box((48, 250, 220, 294), BRAND, 8)
    return pen.image


def saved(folder, image, name="design.png", **options):
    image.save(folder / name, **options)
    return folder / name


def in_display_p3(image):
    """Its pixels in that space, and the profile that says so."""
    encoded = np.asarray(image.convert("RGB")) / 255
    linear = np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4) @ P3_FROM_SRGB.T
    encoded = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, primary in P3_PRIMARIES.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(each * 65536) for each in primary))
    return Image.fromarray(np.round(encoded * 255).astype(np.uint8)), bytes(profile)


def in_browser(content, browser, scale=1):
    """Under the toolbar of "safari", "chrome" (on macOS), "windows" (Chrome there) or "dark windows"."""
    width, height = content.width / scale, 52 if browser == "safari" else 87
    strip, bar, field, ink = ("#d3e3fd", "white", "#edf2fa", "#1f1f1f")
    if browser.startswith("dark"):
        strip, bar, field, ink = ("#1f2020", "#3c3c3c", "#282828", "#e3e3e3")
    pen = Pen((width, height + content.height / scale), scale, bar)
    if browser == "safari":
        pen.box((width * 0.3, 12, width * 0.7, 40), "#ececec", 6)
        pen.text((width * 0.46, 17), "example.test", ink, 14)
    else:
        tab = 8 if "windows" in browser else 84
        pen.box((0, 0, width, 40), strip)
        pen.box((tab, 6, tab + 240, 50), bar, 10)
        pen.text((tab + 30, 15), "Walk further", ink, 12)
        pen.box((120, 46, width - 90, 80), field, 17)
        pen.text((160, 54), "example.test/walks", ink, 14)
        pen.box((0, 86, width, 87), "#5e5e5e" if browser.startswith("dark") else "#e1e3e1")
    if "windows" in browser:
        pen.line((width - 120, 20, width - 110, 20), ink)
        pen.box((width - 74, 15, width - 64, 25), None, outline=ink)
        pen.line((width - 28, 15, width - 18, 25), ink)
        pen.line((width - 28, 25, width - 18, 15), ink)
    else:
        top = 20 if browser == "safari" else 14
        for left, colour in ((20, "#ff5f57"), (40, "#febc2e"), (60, "#28c840")):
            pen.box((left, top, left + 12, top + 12), colour, 6)
    pen.image.paste(content, (0, pen.image.height - content.height))
    return pen.image


def with_shadow(window, scale=1, ground=None, radius=10, depth=150):
    """With the margins that macOS leaves. They are transparent unless there is a ground."""
    left, top, drop = Pen.scaled((56, 38, 18), scale)
    size = (window.width + 2 * left, window.height + 2 * left)
    shape = Pen((window.width / scale, window.height / scale), scale, None)
    shape.box((0, 0, window.width / scale, window.height / scale), "black", radius)
    shadow = Image.new("L", size)
    shadow.paste(depth, (left, top + drop), shape.image)
    picture = Image.new("RGBA", size)
    picture.putalpha(shadow.filter(ImageFilter.GaussianBlur(drop)))
    picture.paste(window, (left, top), shape.image)
    return Image.alpha_composite(Image.new("RGBA", size, ground), picture).convert("RGB") if ground else picture
