"""A number that disagrees with its pin always fails. A new number or a rewording fails in CI."""

import pytest

from tests.lessons.reading import contradiction, missing_phrases, prose, unbacked_numbers
from tests.upkeep import ask_for


def check_phrases(cells, pinned, stated=()):
    rest = prose(cells)
    for phrase in sorted({*pinned, *stated}, key=len, reverse=True):
        rest = rest.replace(phrase, "…")
    for phrase in missing_phrases(cells, pinned):
        if said := contradiction(rest, phrase):
            pytest.fail(f"The lesson says “{said}”, but it works out as “{phrase}”.", pytrace=False)
    if missing := missing_phrases(cells, [*pinned, *stated]):
        ask_for(
            "The lesson no longer says:\n"
            + "".join(f"  {phrase}\n" for phrase in missing)
            + "If its number differs, correct the lesson. If you reworded or removed the sentence, "
            "do the same to the phrase in tests/lessons/."
        )


def check_numbers(cells, phrases):
    if unbacked := unbacked_numbers(cells, phrases):
        ask_for(
            "Nothing backs these numbers:\n"
            + "".join(f"  {number} in ...{context}...\n" for number, context in unbacked)
            + "Work each one out in tests/lessons/pinned_*.py or, unless it is a small whole "
            "number, print it from a cell. If it is simply given, as in a made-up example, add "
            "its phrase to tests/lessons/stated.py."
        )
