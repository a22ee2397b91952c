"""Build the decks that `course slides` was asked for."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from course_lib.publish.deck import render_deck
from course_lib.publish.destination import Destination
from course_lib.publish.executing.execute import in_parallel
from course_lib.publish.executing.fresh import executed
from course_lib.publish.markdown import Surroundings
from course_lib.publish.printing import deck_pdf, overflows, require_browser
from course_lib.publish.slides import Slide, slides_of
from course_lib.support.errors import CourseError

_MOST_BYTES = 3_000_000


@dataclass(frozen=True)
class Lecture:
    file: Path
    slides: list[Slide]
    html: str
    warnings: list[str]


def build_decks(
    notebooks: Sequence[Path], out: Path, kind: str = "html", *, reuse: bool = True
) -> Iterator[Lecture | CourseError]:
    """Write each deck as it is ready. One that fails leaves its last good file as it was."""
    _check_names(notebooks)
    if kind == "pdf":
        require_browser()
    elif kind == "pptx":
        from course_lib.publish.powerpoint.pandoc import require_pandoc

        require_pandoc()
    destination = Destination(out, "slides")

    def prepare(path: Path, stop: threading.Event) -> tuple[Lecture, bytes]:
        links = _links(path, notebooks, out) if kind == "html" else {}
        around = Surroundings(path.resolve().parent, links)
        slides = slides_of(executed(path, stop, reuse=reuse, pictures=kind == "pptx"), around)
        if not slides:
            raise CourseError(f"{path.name} has nothing to show: every cell is empty or skipped.")
        html = render_deck(slides, path.stem)
        content = _in_format(kind, slides, html, around.warnings)
        if kind == "html" and len(content) > _MOST_BYTES:
            around.warnings.append(f"it takes {len(content) / 1e6:.1f} MB: use smaller files")
        if kind == "pdf":
            around.warnings += _stills(slides)
        return Lecture(out / f"{path.stem}.{kind}", slides, html, around.warnings), content

    for _, result in in_parallel(prepare, notebooks):
        if isinstance(result, CourseError):
            yield result
            continue
        try:
            destination.write({result[0].file.name: result[1]})
        except CourseError as error:
            yield error
        else:
            yield result[0]


def overflow_warnings(lectures: Sequence[Lecture]) -> list[str]:
    return [
        f'{lecture.file.name}: slide {number} ("{slide.name}") overflows by {pixels} px, '
        "so it is shown smaller. Split it, or move some of it to a skipped cell."
        for lecture, sizes in zip(lectures, overflows([x.html for x in lectures]), strict=True)
        for number, (slide, pixels) in enumerate(zip(lecture.slides, sizes, strict=False), 1)
        if pixels
    ]


def _stills(slides: list[Slide]) -> list[str]:
    return [
        f'slide {number} ("{slide.name}") has {live}, which does not play in a PDF: '
        "show the HTML deck for it"
        for number, slide in enumerate(slides, 1)
        for live in dict.fromkeys(part.live for part in slide.parts if part.live)
    ]


def _in_format(kind: str, slides: list[Slide], html: str, warnings: list[str]) -> bytes:
    if kind == "pptx":
        from course_lib.publish.powerpoint.writer import deck_pptx

        return deck_pptx(slides, warnings)
    return deck_pdf(html) if kind == "pdf" else html.encode("utf-8", "replace")


def _links(path: Path, notebooks: Sequence[Path], out: Path) -> Mapping[Path, str]:
    """A link to a neighbouring lesson leads to its deck, if there is or will be one."""
    built = [p for p in path.parent.glob("*.ipynb") if (out / f"{p.stem}.html").is_file()]
    return {p.resolve(): quote(f"{p.stem}.html") for p in (*built, *notebooks)}


def _check_names(notebooks: Sequence[Path]) -> None:
    seen: dict[str, Path] = {}
    for path in notebooks:
        if (other := seen.setdefault(path.stem.casefold(), path)) != path:
            raise CourseError(
                f"{other} and {path} would make decks of the same name. "
                "Build them with different --out folders."
            )
