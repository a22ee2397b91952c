"""LaTeX to the MathML that browsers typeset by themselves."""

import html
import re
from xml.etree.ElementTree import Element, tostring

_ENVIRONMENTS = {"aligned": "align*", "align": "align*", "gather": "matrix", "gathered": "matrix"}
_TEXT = re.compile(r"(\\text(?:rm|bf|it)?)\{([^{}]*)\}")


def mathml(tex: str, *, display: bool) -> str:
    """One `<math>` element. A ValueError says what could not be typeset."""
    from latex2mathml.converter import convert_to_element

    try:
        root = convert_to_element(_plainer(tex), display="block" if display else "inline")
    except Exception as error:  # the converter's errors share no base class
        raise ValueError("its braces or arguments do not match") from error
    del root.attrib["xmlns"]
    for element in list(root.iter()):
        _mend(element)
    return tostring(root, encoding="unicode", short_empty_elements=False)


def _plainer(tex: str) -> str:
    """Rewrite what Jupyter's MathJax understands and the converter does not."""
    tex = re.sub(r"\\(?:begin|end)\{equation\*?\}|\\nonumber|\\notag|\\label\{[^}]*\}", "", tex)
    tex = re.sub(
        r"\\(begin|end)\{(\w+)\*?\}",
        lambda m: f"\\{m[1]}{{{_ENVIRONMENTS[m[2]]}}}" if m[2] in _ENVIRONMENTS else m[0],
        tex,
    )
    tex = re.sub(r"\\\\\[[\d.]+(?:pt|em|ex|mm)\]", r"\\\\", tex)
    return _TEXT.sub(_leave_text_for_maths, tex).strip()


def _leave_text_for_maths(match: re.Match[str]) -> str:
    pieces = re.split(r"(?<!\\)\$", match[2])
    return "".join(p if i % 2 else f"{match[1]}{{{p}}}" for i, p in enumerate(pieces) if p)


def _mend(element: Element) -> None:
    text = html.unescape(element.text or "")
    if element.tag == "mtext":
        text = re.sub(r"\\([%&$#_\s])", r"\1", text).replace("\\,", "\u2009")
    if command := re.search(r"\\[A-Za-z]+", text):
        raise ValueError(f"{command[0]} is not a command that can be typeset here")
    if element.tag == "mo" and len(text) > 1 and text.isalpha():
        element.attrib.update(lspace="0.1em", rspace="0.1em")  # \operatorname, \max
    if element.tag == "mrow" and len(element) == 1 and element[0].tag == "mo":
        element[0].attrib.update(lspace="0", rspace="0")  # the comma of 1{,}000
    if element.tag in ("mrow", "mtd") and {"mtext", "mo"} == {child.tag for child in element}:
        element.append(Element("mi"))  # or the sign between two words gets no room round it
    element.text = text
