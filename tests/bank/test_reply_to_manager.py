import re

from course_lib.authoring.drawing import draw
from tests.bank.shown import Shown
from tests.bank.test_variants import BANK, SEEDS


def test_the_reply_and_its_rubric_follow_the_story_that_the_choice_tells():
    for seed in SEEDS:
        story, reply = Shown(BANK["halved"], seed), Shown(BANK["reply_to_manager"], seed)
        how, word = re.search(r"every chance (\w+) by (\w+)", story.text).groups()
        factor = {"two": 2, "three": 3, "four": 4, "five": 5}[word]
        (told,) = reply.numbers('what does "#%"')
        risk = told * factor if how == "divided" else told / factor
        ask = draw(BANK["reply_to_manager"], seed).ask
        assert f"who {how} every chance by {word}" in reply.text and risk < 100
        assert f"told {told}%, about {risk}% are ill" in ask.solution
        assert f"told {told}% has a risk of about {risk}%" in " ".join(ask.rubric)
