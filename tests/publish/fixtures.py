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


def showing(data, source="", slide=None):
    """A code cell that has already run, and displayed `data`."""
    return code(source, slide) | {"outputs": [{"output_type": "display_data", "data": data}]}


def giving(kind, value):
    """A code cell that has run, and shows only this output."""
    output = {"output_type": "display_data", "data": {kind: value}, "metadata": {}}
    return code("show()", tags=["hide-input"]) | {"outputs": [output]}


def notebook(*cells):
    kernel = {"name": "a-kernel-from-another-machine", "display_name": "Elsewhere"}
    metadata = {"kernelspec": kernel}
    return {"cells": list(cells), "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}


def save(path, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook(*cells)), encoding="utf-8")
    return path


FORMULAS = r"""## Formulas

Recall is $\frac{TP}{TP + FN}$ and $F_\beta$ weighs it. A miss costs $5 and a false alarm $1,000.

$$
\begin{aligned}
F_1 &= 2 \cdot \frac{\text{precision} \times \text{recall}}{\text{precision} + \text{recall}} \\
    &= \frac{2\,\mathrm{TP}}{2\,\mathrm{TP} + \mathrm{FP} + \mathrm{FN}} \approx 1{,}000\,\%
\end{aligned}
$$"""
TABLE = r"""### A table

| Metric | Formula | Value |
|---|---|--:|
| **Precision** | $P(y = 1 | \hat{y} = 1)$ | 0.90 |
| **MCC** | $\dfrac{TP \cdot TN - FP \cdot FN}{\sqrt{(TP + FP)(TP + FN)}}$ | 0.12 |
| `recall` | \$3 | 0.10 |"""


def showcase():
    """One of everything that a lesson can hold."""
    return [
        md("# A fixture lesson\n\nOne of everything that a slide can hold", "slide"),
        md("Welcome the room.", "notes"),
        code("import matplotlib.pyplot as plt\n\nimport course_lib as cl", "skip"),
        md("Long prose for the notebook alone.", "skip"),
        md(FORMULAS, "slide"),
        md("> **Ask:** which error costs more?", "fragment"),
        md("Ask about $F_1$ and <b>wait</b>.", "notes"),
        md(TABLE, "subslide"),
        md("- One point, with a [link](https://example.org)\n- A [lesson](02_next.ipynb)"),
        md("## Counting", "slide"),
        code('# count them\nc = cl.BinaryCounts(tp=8, fp=2, fn=4, tn=86)\nprint(f"{c.f1:.2f}")'),
        code("c", "slide", tags=["hide-input"]),
        md("## A figure\n\nThe curve bends **towards the corner**.", "slide"),
        code("plt.figure(figsize=(4, 4))\nplt.plot([0, .2, 1], [0, .8, 1])\nplt.title('A curve')"),
        md("## An explorer", "slide"),
        code("cl.widgets.ThresholdExplorer([1, 0, 0, 0, 1, 1], [.45, .3, .55, .25, .35, .55])"),
        md("Drag the threshold.", "notes"),
        code('cl.widgets.Quiz("Which?", {"This": "Because.", "That": "Not so."}, "This")', "slide"),
        md("## Your own", "slide"),
        code(
            "from ipywidgets import interact\n\n@interact(t=(0.0, 1.0))\ndef show(t=0.5):\n"
            "    plt.figure(figsize=(8, 3))\n    plt.plot([t, 1])\n    plt.show()"
        ),
    ]
