"""A verdict as HTML and as text. The styles are inline and read on light and dark pages alike."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from urllib.parse import quote

from course_lib.judging.key import Diagnosis, LectureSection, Section
from course_lib.judging.verdict import STEPS, Place, Verdict

_LOOKS = {  # status: sign, words, colour
    "right": ("✓", "Right", "#009e73"),
    "wrong": ("✗", "Not right yet", "#d55e00"),
    "not attempted": ("○", "Not attempted", "#888888"),
    "answered": ("✎", "Answered", "#3b8fd0"),
}
_HINT_COLOUR = "#e69f00"
_CELL = "text-align:left;vertical-align:top;padding:.15em 1.2em .15em 0;border:0"
_CODE = "background:#88888822;color:inherit;padding:0 .25em;border-radius:3px;white-space:pre-wrap"
_MARK = "background:#e69f0055;color:inherit;padding:0;border-bottom:2px solid #d55e00"


def verdict_html(verdict: Verdict, *, lessons: str | None = None) -> str:
    """`lessons` is the address of the lessons' folder; without it sections are only named."""
    parts = [_paragraph(verdict.message)] if verdict.message else []
    if failure := verdict.failure:
        rows = [("Input", failure.call), ("You gave", failure.got), ("Expected", failure.expected)]
        parts.append(_table([[label, _code(text)] for label, text in rows]))
    parts += [_paragraph(verdict.several)] if verdict.several else []
    for mistake in verdict.mistakes:
        parts.append(_paragraph(mistake.message, lead=f"{mistake.title}."))
        parts.append(_places_html(verdict.places_of(mistake)))
    for about, places in verdict.other_places.items():
        parts += [_paragraph("", lead=f"{about}:"), _places_html(places)]
    parts += [_paragraph(note) for note in verdict.notes]
    if verdict.steps:
        steps = [[_code(code), escape(values)] for code, values in verdict.steps]
        parts += [_paragraph(STEPS), _table(steps, wraps=True)]
    if groups := _groups(verdict):
        parts.append(_paragraph(groups, lead="Cases passed:"))
    if sections := _sections(verdict):
        links = "; ".join(_link(section, lessons) for section in sections)
        parts.append(f'<p style="margin:.4em 0 0">Reread {links}.</p>')
    return _box(_LOOKS[verdict.status][2], _headline(verdict), "".join(parts))


def verdict_text(verdict: Verdict) -> str:
    lines = [verdict.message] if verdict.message else []
    if failure := verdict.failure:
        lines += [
            f"Input:    {failure.call}",
            f"You gave: {failure.got}",
            f"Expected: {failure.expected}",
        ]
    lines += [verdict.several] if verdict.several else []
    for mistake in verdict.mistakes:
        lines += [f"{mistake.title}. {mistake.message}", *_places_text(verdict.places_of(mistake))]
    for about, places in verdict.other_places.items():
        lines += [f"{about}:", *_places_text(places)]
    lines += verdict.notes
    if verdict.steps:
        width = min(max(len(code) for code, _ in verdict.steps), 50)
        lines += [
            STEPS,
            *(f"  {code:<{width}}  {values}".rstrip() for code, values in verdict.steps),
        ]
    if groups := _groups(verdict):
        lines.append(f"Cases passed: {groups}")
    lines += [f"Reread {section_text(section)}." for section in _sections(verdict)]
    text = "\n  ".join([_headline(verdict), *lines])
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)  # no escape codes for terminals


def summary_html(verdicts: Sequence[Verdict]) -> str:
    rows = [
        [_code(v.name), escape(v.title), _unbroken(_signed(v)), _unbroken(_marks(v))]
        for v in verdicts
    ]
    bar = "".join(
        f'<span style="flex:1;height:.5em;border-radius:2px;background:{_LOOKS[v.status][2]}'
        f'{"55" if v.status == "not attempted" else ""}"></span>'
        for v in verdicts
    )
    bar = f'<div aria-hidden="true" style="display:flex;gap:3px;margin:.5em 0">{bar}</div>'
    return _box("#888888", _progress(verdicts), bar + _table(rows))


def summary_text(verdicts: Sequence[Verdict]) -> str:
    width = max(len(verdict.name) for verdict in verdicts)
    rows = [
        f"{_LOOKS[v.status][0]} {v.name:<{width}}  {_state(v):<13}  {_marks(v)}" for v in verdicts
    ]
    return "\n  ".join([_progress(verdicts), *rows])


def notice_html(headline: str, paragraphs: Sequence[str], code: str = "") -> str:
    """A box for hints, and for anything else that is not a verdict."""
    style = f"{_CODE};margin:.4em 0 0;padding:.4em .6em;max-height:24em;overflow:auto"
    listing = f'<pre style="{style}">{escape(code)}</pre>' if code else ""
    return _box(_HINT_COLOUR, headline, "".join(map(_paragraph, paragraphs)) + listing)


def prose_html(text: str) -> str:
    """Plain text as HTML, with `code` in backticks."""
    pieces = re.split(r"`([^`]+)`", text)
    return "".join(_code(piece) if i % 2 else escape(piece) for i, piece in enumerate(pieces))


def section_text(section: Section) -> str:
    if isinstance(section, LectureSection):
        return f"“{section.heading}” in the lecture “{section.lecture}”"
    number = section.lesson.partition("_")[0]
    return f"“{section.heading}” in lesson {number if number.isdigit() else section.lesson}"


def _places_html(places: Sequence[Place]) -> str:
    rows = []
    for place in places:
        before, part, after = map(escape, place.parts)
        marked = f'<mark style="{_MARK}">{part}</mark>' if part else ""
        code = f'<code style="{_CODE}">{before}{marked}{after}</code>'
        rows.append([escape(place.where), code])
    return _table(rows, wraps=True) if rows else ""


def _places_text(places: Sequence[Place]) -> Iterator[str]:
    for place in places:
        start = f"  {place.where}:  "
        yield start + place.code
        if place.end:
            yield " " * (len(start) + place.start) + "^" * (place.end - place.start)


def _state(verdict: Verdict) -> str:
    return (
        "Partly right"
        if verdict.status == "wrong" and verdict.points
        else _LOOKS[verdict.status][1]
    )


def _signed(verdict: Verdict) -> str:
    sign, _, colour = _LOOKS[verdict.status]
    return f'<b aria-hidden="true" style="color:{colour}">{sign}</b>&nbsp;{_state(verdict)}'


def _points(points: float) -> str:
    return f"{points:g} point{'s' * (points != 1)}"


def _marks(verdict: Verdict) -> str:
    if verdict.status == "answered":
        return f"{_points(verdict.max_points)} to be marked"
    return f"{verdict.points:g} of {_points(verdict.max_points)}"


def _headline(verdict: Verdict) -> str:
    return f"{_LOOKS[verdict.status][0]} {_state(verdict)}: {verdict.name} ({_marks(verdict)})"


def _progress(verdicts: Sequence[Verdict]) -> str:
    done = sum(verdict.status in ("right", "answered") for verdict in verdicts)
    earned, total = sum(v.points for v in verdicts), sum(v.max_points for v in verdicts)
    waiting = sum(v.max_points for v in verdicts if v.status == "answered")
    text = f"{done} of {len(verdicts)} questions done, {earned:g} of {_points(total)} so far"
    return f"{text}, and {waiting:g} more to be marked" if waiting else text


def _groups(verdict: Verdict) -> str:
    if verdict.status != "wrong" or len(verdict.groups) < 2:
        return ""
    return "; ".join(
        f"{group.name} {group.passed} of {group.total} "
        f"({group.points:g} of {_points(group.max_points)})"
        for group in verdict.groups
    )


def _sections(verdict: Verdict) -> list[Section]:
    named: Sequence[Diagnosis | Verdict] = verdict.mistakes or [verdict]
    return list(dict.fromkeys(item.reread for item in named if item.reread))


def _link(section: Section, lessons: str | None) -> str:
    text = escape(section_text(section))
    if lessons is None:
        return text
    anchor = quote(section.heading.replace(" ", "-"), safe=":,'")
    address = escape(f"{lessons}/{quote(section.lesson)}.ipynb#{anchor}")
    return f'<a href="{address}" style="text-decoration:underline">{text}</a>'


def _unbroken(html: str) -> str:
    return f'<span style="white-space:nowrap">{html}</span>'


def _code(text: str) -> str:
    return f'<code style="{_CODE}">{escape(text)}</code>'


def _paragraph(text: str, lead: str = "") -> str:
    start = f"<b>{escape(lead)}</b> " if lead else ""
    return f'<p style="margin:.4em 0 0">{start}{prose_html(text)}</p>'


def _table(rows: list[list[str]], *, wraps: bool = False) -> str:
    """`wraps` lets the first column's text wrap too."""
    unbroken = "" if wraps else ";white-space:nowrap"
    lines = "".join(
        f'<tr style="background:none"><td style="{_CELL}{unbroken}">{first}</td>'
        + "".join(f'<td style="{_CELL}">{cell}</td>' for cell in rest)
        + "</tr>"
        for first, *rest in rows
    )
    style = "margin:.4em 0 0;font-size:inherit;color:inherit;table-layout:auto;width:auto"
    return f'<table role="presentation" style="{style}">{lines}</table>'


def _box(colour: str, headline: str, body: str) -> str:
    style = (
        f"border-left:4px solid {colour};background:{colour}14;padding:.6em .9em;"
        "border-radius:0 4px 4px 0;max-width:58em;line-height:1.45;overflow-wrap:break-word"
    )
    classes = "cl-check tex2jax_ignore mathjax_ignore"
    return f'<div class="{classes}" style="{style}"><b>{escape(headline)}</b>{body}</div>'
