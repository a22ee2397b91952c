"""The marking view's side of the kernel. view.js draws it."""

import threading
from pathlib import Path

import anywidget

from course_lib.grading.reports.reports import write_reports
from course_lib.grading.store import GradingFolder
from course_lib.grading.view._messages import Message
from course_lib.grading.view._requests import Requests
from course_lib.grading.view._sources import script, source
from course_lib.support.errors import CourseError, explained

_PAUSE_SECONDS = 3


class MarkingView(anywidget.AnyWidget):
    """A mark is saved as it is given. Grades, feedback and upload follow at the next pause."""

    _esm = script("widget.js")
    _css = source("view.css")

    def __init__(self, folder: Path) -> None:
        self._requests = Requests(folder)
        self._pause: threading.Timer | None = None
        super().__init__()
        self.on_msg(lambda _widget, request, _buffers: self._answer(request))

    def __repr__(self) -> str:
        return "The marking view. Run this cell in JupyterLab to see it."

    def _answer(self, request: Message) -> None:
        if self._pause:
            self._pause.cancel()
        try:
            if request["do"] == "save":
                reply = self._requests.save(request)
            else:
                reply = self._requests.open(request["question"])
        except (CourseError, OSError) as error:
            reply = {"error": explained(error)}
        self.send({**reply, **{name: request[name] for name in ("do", "window", "number")}})
        self._pause = threading.Timer(_PAUSE_SECONDS, self._refresh)
        self._pause.start()

    def _refresh(self) -> None:
        try:
            troubles = write_reports(
                GradingFolder(self._requests.folder.path), unread=True
            ).troubles
        except (CourseError, OSError) as error:
            troubles = [f"The grades could not be updated. {explained(error)}"]
        self.send({"do": "refreshed", "trouble": troubles})
