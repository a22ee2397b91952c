"""Students' text must not steer the terminal."""


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in text)
