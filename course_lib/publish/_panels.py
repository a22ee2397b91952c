"""Keep a wide figure readable on a phone: its panels go one under another, or else it scrolls."""

import base64
import html
import io
from itertools import pairwise

import numpy as np
from PIL import Image

from course_lib.publish._media import picture_address
from course_lib.publish.parts import Part

_LEEWAY = 0.12  # of the width: labels push a gutter this far from where the grid has it


def for_a_phone(part: Part) -> Part:
    """site.css never shows a figure at much less than half of its `--width`."""
    if not part.width:  # a photograph or a drawing, which may have no labels to read
        return part
    pieces = _pieces(part) if part.seams and part.picture_size() else []
    images = "".join(
        f'<img src="{html.escape(address)}" alt="" style="--width:{share * part.width:.1f}">'
        for address, share in pieces or [(part.picture, 1)]
    )
    label = html.escape(part.text)
    return Part("picture", f'<div class="panels" role="img" aria-label="{label}">{images}</div>')


def _pieces(part: Part) -> list[tuple[str, float]]:
    """Each panel and its share of the width, if there is a blank gutter near every seam."""
    image = Image.open(io.BytesIO(part.picture_bytes))
    pixels = np.asarray(image.convert("RGBA"))
    is_blank = (pixels == pixels[0, 0]).all(axis=(0, 2))
    gutters = np.flatnonzero(np.diff(is_blank, prepend=False, append=False)).reshape(-1, 2)[1:-1]
    cuts = {0, image.width}
    for seam in part.seams:
        near = gutters[abs(gutters.mean(axis=1) / image.width - seam) < _LEEWAY]
        if not len(near):
            return []
        cuts.add(int(near[np.diff(near).argmax()].mean()))
    panels = []
    for left, right in pairwise(sorted(cuts)):
        image.crop((left, 0, right, image.height)).save(buffer := io.BytesIO(), "PNG")
        address = picture_address("image/png", base64.b64encode(buffer.getvalue()).decode("ascii"))
        panels.append((address, (right - left) / image.width))
    return panels
