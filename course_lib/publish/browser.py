"""Find an installed Chrome, Edge or Chromium."""

import os
import shutil
from pathlib import Path

HOW_TO_GET_ONE = (
    "Install Chrome, Edge or Chromium (on Debian: sudo apt-get install chromium), "
    "or set COURSE_BROWSER to its path."
)
_ON_PATH = ("chromium", "chromium-browser", "google-chrome", "chrome", "microsoft-edge", "msedge")
_ON_MACOS = ("Google Chrome", "Microsoft Edge", "Chromium")
_ON_WINDOWS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")


def find_browser() -> Path | None:
    """The browser that COURSE_BROWSER names, else the first one in the usual places."""
    chosen = os.environ.get("COURSE_BROWSER")
    candidates = [chosen] if chosen else [*_ON_PATH, *_usual_places()]
    return next((Path(found) for name in candidates if (found := shutil.which(name))), None)


def _usual_places() -> list[str]:
    roots = [os.environ.get(name) for name in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")]
    return [
        *(f"/Applications/{name}.app/Contents/MacOS/{name}" for name in _ON_MACOS),
        *(str(Path(root, program)) for root in roots if root for program in _ON_WINDOWS),
    ]
