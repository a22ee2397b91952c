"""Put the files that a piece of HTML shows or plays inside it, or say why that cannot be done."""

import base64
import mimetypes
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag

from course_lib.publish.executing.outputs import text_of

_MOST_BYTES = 50_000_000
# Where HTML names another file: for each tag, its attributes and what a warning calls the file.
_REFERENCES = {
    "img": {"src": "picture"},
    "image": {"href": "picture", "xlink:href": "picture"},
    "audio": {"src": "sound"},
    "video": {"poster": "picture", "src": "video"},
    "source": {"src": "recording"},
    "track": {"src": "caption file"},
    "iframe": {"src": "page"},
    "embed": {"src": "page"},
    "object": {"data": "page"},
    "script": {"src": "script"},
    "link": {"href": "stylesheet"},
}
_NEEDED_KINDS = {"picture": ("image/",), "page": ("image/", "text/html", "text/plain")}
_IN_A_STYLE = re.compile(r"""url\(\s*["']?(?!data:|#)([^"'\s)]+)""")
_FRAMES = ("iframe", "embed", "object")
_LIVE = {"video": "a video", "audio": "a sound"} | dict.fromkeys(_FRAMES, "an embedded page")


class _UnusableError(Exception):
    """The message completes the sentence "The picture a.png ..."."""


def embed_files(
    soup: BeautifulSoup,
    folder: Path | None,
    attachments: Mapping[str, Any],
    inside: tuple[Path, ...] = (),
) -> Iterator[str]:
    """Change `soup`, and yield warnings. `inside` holds the embedded pages that it is part of."""
    for tag in soup.find_all():
        tag.attrs.pop("srcset", None)  # other sizes of the picture in `src`
        for address in _IN_A_STYLE.findall(str(tag if tag.name == "style" else tag.get("style"))):
            yield f"a style needs the file {address}, which is left out: show it as a picture"
        if tag.name == "img" and not tag.has_attr("alt"):
            name = _name(str(tag.get("src", "data:")))
            tag["alt"] = "Picture" if name.startswith("data:") else Path(name).stem
        if tag.name == "link" and "font-awesome" in str(tag.get("href")) and _is_animation(soup):
            del tag["href"]  # content.css draws its buttons
        for attribute, noun in _REFERENCES.get(tag.name, {}).items():
            address = str(tag.get(attribute, "")).strip()
            if not address or address.startswith(("data:", "about:", "#")):
                continue
            name = _name(address)
            if address.lower().startswith(("http:", "https:", "//")):
                yield f"the {noun} {address} needs the network: link to a saved copy"
            elif address.startswith("attachment:") and attachments.get(name):
                kind, value = next(iter(attachments[name].items()))
                tag[attribute] = picture_address(kind, text_of(value))
            else:
                try:
                    yield from _embed(tag, attribute, _found(folder, name, noun, inside), inside)
                except _UnusableError as error:
                    yield f"the {noun} {name} {error}"
                    _leave_out(tag, attribute, name)


def picture_address(kind: str, value: str) -> str:
    """A notebook's picture as a data: address. Notebooks hold SVG as text, the rest as base64."""
    if value.lstrip().startswith("<"):
        value = base64.b64encode(value.encode("utf-8", "replace")).decode("ascii")
    return f"data:{kind};base64,{''.join(value.split())}"


def live_content(markup: Tag) -> str:
    """What in it only a browser can play, such as "a video"; "" if nothing."""
    found = (_LIVE[tag.name] for tag in (markup, *markup.find_all()) if tag.name in _LIVE)
    return "an animation" if _is_animation(markup) else next(found, "")


def has_unknown_script(markup: Tag) -> bool:
    return bool(markup.find("script")) and not _is_animation(markup)


def _is_animation(markup: Tag) -> bool:
    """As matplotlib's to_jshtml writes one."""
    return any("anim-controls" in div.get_attribute_list("class") for div in markup("div"))


def _name(address: str) -> str:
    return unquote(re.split("[?#]", address.removeprefix("attachment:").removeprefix("file://"))[0])


def _kind(path: Path) -> str:
    return mimetypes.guess_type(path)[0] or "application/octet-stream"


def _found(folder: Path | None, name: str, noun: str, inside: tuple[Path, ...]) -> Path:
    try:
        path = (folder / name).resolve() if folder else None
        if path is None or not path.is_file():
            raise FileNotFoundError
    except (OSError, ValueError):
        raise _UnusableError("was not found beside the notebook") from None
    if not _kind(path).startswith(_NEEDED_KINDS.get(noun, ("",))):
        raise _UnusableError("is a kind of file that cannot be shown there: use a picture of it")
    if path.stat().st_size > _MOST_BYTES:
        raise _UnusableError(f"is over {_MOST_BYTES / 1e6:g} MB, so it is left out: link to it")
    if path in inside:
        raise _UnusableError("holds itself")
    return path


def _embed(tag: Tag, attribute: str, path: Path, inside: tuple[Path, ...]) -> Iterator[str]:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise _UnusableError(f"cannot be read ({error.strerror})") from None
    del tag[attribute]
    if _kind(path) == "text/html" and tag.name in _FRAMES:
        page = BeautifulSoup(content, "html.parser")
        warnings = embed_files(page, path.parent, {}, (*inside, path))
        yield from (f"in {path.name}, {warning}" for warning in warnings)
        tag.name, tag["srcdoc"], tag["title"] = "iframe", str(page), tag.get("title") or path.stem
        tag.can_be_empty_element = False
    else:
        tag[attribute] = f"data:{_kind(path)};base64,{base64.b64encode(content).decode('ascii')}"


def _leave_out(tag: Tag, attribute: str, name: str) -> None:
    """Where the file would have been seen, its name is."""
    if tag.name in ("img", *_LIVE) and attribute != "poster":
        tag.replace_with(f"[{tag.get('alt') or name}]")
    else:
        del tag[attribute]
