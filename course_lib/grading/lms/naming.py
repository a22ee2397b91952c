"""Whom the instructor means in the gradebook, by a name, an id, a username or an email address."""

from collections.abc import Callable

from course_lib.grading.lms._matching import Directory
from course_lib.grading.lms.roster import Person, Roster


def people_finder(book: Roster) -> Callable[[str], list[Person]]:
    """It gives everyone whom a text could mean."""
    directory = Directory(book, assignment="")
    return lambda who: [one for part in who.split(";") for one in directory.meant_by(part).people]
