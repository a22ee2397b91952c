"""Whether a PowerPoint shape says what its HTML says. One that does not gives way to a picture."""

import re
from collections import Counter

from bs4 import Tag

from course_lib.publish.powerpoint._blocks import DRAWING, EQUATION, Block

# The MathML that pandoc is known to keep. It turns \binom into a fraction, for one, and loses
# \cancel, \tag, colours, most accents, and an array's rules and alignment.
_KEPT = {
    "math": {"xmlns", "display"},
    "mi": {"mathvariant"},
    "mn": {"mathvariant"},
    "mtext": {"mathvariant"},
    "mo": {"stretchy", "movablelimits", "fence", "symmetric"},
    "mspace": {"width"},
    "mstyle": {"displaystyle", "scriptlevel"},
    "mtable": {"columnspacing", "rowspacing", "minlabelspacing"},
}
_KEPT_BARE = ("mrow", "mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "mtr", "mtd")
_KEPT_ACCENTS = ("¯", "^")
_COLOURED = "style, mark, font[color], [style*=color]:not(.maths *), [style*=background]"


def is_faithful(block: Block) -> bool:
    if block.kind == "picture":
        return bool(block.picture)
    soup, shape = block.soup, block.shape
    formulas = [formula.extract()("math")[0] for formula in soup.select(".maths")]
    equations = list(shape.iter(EQUATION))
    written = Counter("".join(text.text or "" for text in shape.iter(f"{DRAWING}t")))
    return (
        len(equations) == len(formulas)
        and all(_is_kept(tag) for formula in formulas for tag in (formula, *formula(True)))
        and not soup.select_one(f"{_COLOURED}, img, svg")
        and len(soup("table")) == len(shape.findall(f".//{DRAWING}tbl"))
        and Counter(re.findall(r"\w", soup.get_text())) <= written
    )


def _is_kept(tag: Tag) -> bool:
    attributes = {name for name in tag.attrs if not name.startswith("data-")}
    if tag.name in ("munder", "mover", "munderover"):
        base, mark, *_ = tag(True, recursive=False)
        is_accent = tag.name == "mover" and mark.get_text() in _KEPT_ACCENTS
        return is_accent or base.has_attr("movablelimits") or base.get_text() in ("∑", "∏")
    return (
        attributes <= _KEPT[tag.name]
        if tag.name in _KEPT
        else tag.name in _KEPT_BARE and not attributes
    )
