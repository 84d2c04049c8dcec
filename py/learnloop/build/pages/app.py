"""What a browser needs to install the site as an app: a manifest and icons."""

import io
import json
import math

from PIL import Image, ImageDraw

from learnloop.build.lessons.schema import Course
from learnloop.build.output import Output

_INK, _PAGE = "#6636d2", "#faf8f4"
_DRAWN = 1024  # pixels across, before shrinking smooths the edges


def _emblem() -> Image.Image:
    """The loop of emblem.svg, small enough to survive any shape that a device cuts it to."""
    image = Image.new("RGB", (_DRAWN, _DRAWN), _INK)
    pen, unit = ImageDraw.Draw(image), _DRAWN / 54

    def dot(x: float, y: float, radius: float = 1.8) -> None:
        pen.circle(
            (_DRAWN / 2 + (x - 16) * unit, _DRAWN / 2 + (y - 16) * unit), radius * unit, _PAGE
        )

    for step in range(401):
        turn, share = math.radians(17 + 312 * step / 400), step / 400
        dot(16 + 12 * math.cos(turn), 16 + 12 * math.sin(turn))
        dot(26.5, 2.5 + 7 * share)
        dot(19.5 + 7 * share, 9.5)
    dot(16, 16, 3.8)
    return image


def add_app(output: Output, course: Course) -> None:
    emblem, icons = _emblem(), []
    for size in (192, 512):
        emblem.resize((size, size), Image.Resampling.LANCZOS).save(png := io.BytesIO(), "PNG")
        output.add(path := f"assets/app-{size}.png", png.getvalue())
        icon = {"src": path, "sizes": f"{size}x{size}", "type": "image/png"}
        icons += [icon | {"purpose": purpose} for purpose in ("any", "maskable")]
    # With no `id`, the start address names the app, so two courses on one origin are two apps.
    manifest = {
        "name": f"learnloop: {course.title}",
        "short_name": "learnloop",
        "description": course.summary,
        "start_url": "index.html",
        "scope": "./",
        "display": "minimal-ui",
        "background_color": _PAGE,
        "theme_color": _INK,
        "icons": icons,
    }
    output.add("manifest.json", json.dumps(manifest, indent=1).encode())
