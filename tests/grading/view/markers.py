"""A marker's page and the file that it downloads, without a browser."""

import json
from datetime import UTC, datetime, timedelta

from bs4 import BeautifulSoup

from course_lib.cli import main

START = datetime(2026, 3, 2, 9, tzinfo=UTC)


def page_of(folder, marker):
    return folder / "markers" / f"marker-{marker}.html"


def packet(folder, marker):
    soup = BeautifulSoup(page_of(folder, marker).read_bytes(), "html.parser")
    return json.loads(soup.find(id="packet").string)


def answers_of(folder, marker, question=0):
    return packet(folder, marker)["pages"][question]["answers"]


def download(folder, marker, judge, *, minute=0):
    """`judge(answer, criteria)` gives a number, a list of which criteria are met, or None."""
    held, marks = packet(folder, marker), []
    for page in held["pages"]:
        for answer in page["answers"]:
            criteria = page["variants"][str(answer["slot"])]["criteria"]
            if (said := judge(answer, criteria)) is None:
                continue
            met = said if isinstance(said, list) else []
            marks.append(
                {
                    "id": answer["id"],
                    "base": answer["revision"],
                    "seen": answer["seen"],
                    "points": 0 if met else said,
                    "ticks": [[one["name"], is_] for one, is_ in zip(criteria, met, strict=False)],
                    "comment": "",
                    "time": (START + timedelta(minutes=minute)).isoformat(),
                }
            )
    path = folder.parent / f"{marker}-{minute}.json"
    path.write_text(json.dumps({**held["heading"], "marks": marks}), encoding="utf-8")
    return path


def merge(folder, *files):
    flags = ["--merge", *map(str, files)] if files else []
    return main(["mark", str(folder), "--no-launch", *flags])
