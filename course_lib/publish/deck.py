"""An executed notebook as one HTML file of slides that needs no kernel and no network."""

from course_lib.publish.assets import (
    font_styles,
    render,
    reveal_file,
    theme_file,
    third_party_licences,
)
from course_lib.publish.markdown import Surroundings
from course_lib.publish.slides import Slide, slides_of
from course_lib.support.notebook import Notebook
from course_lib.widgets.embed import runtime_html


def deck_html(notebook: Notebook) -> str:
    """For a notebook that has no folder, and so no pictures beside it."""
    return render_deck(slides_of(notebook, Surroundings()))


def render_deck(slides: list[Slide], name: str = "Slides") -> str:
    """`name` is the deck's title if its first slide has no heading."""
    parts = [part for slide in slides for part in (slide.heading, *slide.parts) if part]
    return render(
        "deck.html",
        title=(slides[0].name if slides else "") or name,
        slides=slides,
        fonts=font_styles(),
        explorers=runtime_html(part.explorer for part in parts if part.explorer),
        licences=third_party_licences(),
        reveal=reveal_file,
        theme=theme_file,
    )
