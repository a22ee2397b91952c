"""Small notebooks for the publishing tests."""

import json


def cell(kind, source, slide=None, tags=(), **metadata):
    if slide:
        metadata["slideshow"] = {"slide_type": slide}
    if tags:
        metadata["tags"] = list(tags)
    made = {"cell_type": kind, "source": source, "metadata": metadata}
    return made | ({"outputs": [], "execution_count": None} if kind == "code" else {})


def md(source, slide=None, **more):
    return cell("markdown", source, slide, **more)


def code(source, slide=None, **more):
    return cell("code", source, slide, **more)


def notebook(*cells):
    kernel = {"name": "a-kernel-from-another-machine", "display_name": "Elsewhere"}
    metadata = {"kernelspec": kernel}
    return {"cells": list(cells), "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}


def save(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook(*cells)), encoding="utf-8")
    return path
