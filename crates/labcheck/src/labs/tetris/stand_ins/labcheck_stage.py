"""What all stand-ins share: the talk with labcheck, the clock, and what the program prints.

Both sides send lines of JSON. labcheck sends `"step"`, `"close"`, or a key by Tk's name, as in
`{"key": "Left"}`. The reply is either the picture that follows or the reason why there is none.
"""

from __future__ import annotations

import _thread
import io
import json
import os
import re
import sys
import time
import traceback
from typing import Any, NoReturn, Protocol

# Something that is drawn: its kind, its corners, and its options under Tk's names.
Item = tuple[str, tuple[Any, ...], dict[str, Any]]

FOLDER = os.path.dirname(os.path.abspath(__file__))
MAX_PRINTED = 4000
MAX_TEXTS = 200
MAX_TEXT_LENGTH = 500
TRACEBACK_DEPTH = 3
# The seconds that a look at the clock takes, so that a loop which waits for it comes to an end.
GLANCE = 0.001
# How Python names a stand-in's object or method in an error that it raises in the program's line.
STAND_IN_IN_ERROR = re.compile(
    r"(Inert|SimpleNamespace|Printed|Variable|Colour)'|(Drawing|Widget|Tk|Variable)\.\w+\(\)"
)


class Window(Protocol):
    """A running program, as one of the libraries shows it."""

    def is_open(self) -> bool:
        """Whether the program still takes events."""

    def press(self, key: str) -> None:
        """Press and release the key that Tk calls `key`."""

    def step(self) -> None:
        """Move the clock on to the next timer, and run it."""

    def view(self) -> list[Item]:
        """What is drawn, from back to front."""


class Gap(AttributeError):
    """The program uses something that the real library may have, and the stand-in has not."""


class Inert:
    """Takes any call and does nothing, in place of a sound, an image or a linter."""

    def __init__(self, *arguments: object, **options: object) -> None:
        pass

    def __call__(self, *arguments: object, **options: object) -> Inert:
        return self

    def __getattr__(self, name: str) -> Inert:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __bool__(self) -> bool:
        return False

    # The flags of a sound are combined.
    __or__ = __ror__ = __add__ = __radd__ = __call__


class Printed(io.TextIOBase):
    """Keeps the start of what the program has printed since the last picture."""

    text = ""
    reconfigure = Inert()

    def write(self, text: str) -> int:
        self.text += text[: MAX_PRINTED - len(self.text)]
        return len(text)


class Clock:
    """The program's time, which moves when a timer is due or the program sleeps."""

    seconds = 0.0
    glances = 0

    def sleep(self, seconds: float) -> None:
        self.seconds += max(seconds, 0)

    def replace(self, name: str) -> None:
        """Make the function `name` of the module `time`, and its twin, follow this clock."""
        start: float = getattr(time, name)()

        def read() -> float:
            self.glances += 1
            return start + self.seconds + self.glances * GLANCE

        setattr(time, name, read)
        setattr(time, f"{name}_ns", lambda: int(read() * 1e9))

    def has_rival(self) -> bool:
        """Whether the program may keep a time of its own, beside its library's timer."""
        return self.glances > 0 or "datetime" in sys.modules or _thread._count() > 0


clock = Clock()
printed = Printed()
# The dialogs that have been opened since the last picture.
dialogs: list[str] = []
# The features whose results are made up. An error may then be the stand-in's doing.
imitated: set[str] = set()
_commands = os.fdopen(os.dup(0), encoding="utf-8")
_replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
_sent: list[Item] = []


def take_over() -> None:
    """Keep the program off the streams that labcheck uses, and give it the clock."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    sys.stdout = printed
    for name in ("time", "monotonic", "perf_counter"):
        clock.replace(name)
    vars(time)["sleep"] = clock.sleep


def imitate(feature: str) -> Inert:
    """Something that stands for `feature`, whose real value is not known here."""
    imitated.add(feature)
    return Inert()


def text(words: object) -> Item:
    """A text that is shown anywhere."""
    return "text", (), {"text": str(words)}


def serve(window: Window) -> None:
    """Obey labcheck until it, or the program, closes `window`."""
    try:
        while window.is_open():
            _send_picture(window.view())
            command = json.loads(_commands.readline() or "null")
            if not command:
                os._exit(0)
            elif command == "close":
                return
            elif command == "step":
                window.step()
            else:
                window.press(command["key"])
    except Exception as error:  # noqa: BLE001 - any error of the program is reported
        stop_for(error)


def stop_for(error: BaseException) -> NoReturn:
    """Report `error` as the program's crash, unless it may come from how it is run here."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith((FOLDER, "<"))]
    lines = []
    for frame in own[-TRACEBACK_DEPTH:]:
        place = f"{os.path.basename(frame.filename)}, line {frame.lineno}, in {frame.name}"
        lines.append(f"{place}: {frame.line}")
    summary = "".join(traceback.format_exception_only(type(error), error))
    lines += summary.replace(os.getcwd() + os.sep, "").splitlines()
    is_in_stand_in = bool(frames) and frames[-1].filename.startswith(FOLDER)
    is_ours = is_in_stand_in and not isinstance(error, (SyntaxError, RecursionError))
    is_gap = isinstance(error, Gap) or bool(STAND_IN_IN_ERROR.search(summary))
    is_of_machine = isinstance(error, (ImportError, OSError, EOFError, MemoryError))
    is_doubtful = is_ours or is_of_machine or is_gap or bool(imitated)
    stop("unsupported" if is_doubtful else "crashed", lines)


def give_up(reason: str) -> NoReturn:
    """Report that the program does something which cannot be followed here."""
    stop("unsupported", [reason])


def stop(reason: str, lines: list[str]) -> NoReturn:
    """Tell labcheck why no picture comes, and end at once."""
    _send({reason: [_plain(line) for line in lines[:MAX_TEXTS]]})
    os._exit(0)


def _send_picture(items: list[Item]) -> None:
    """Most rectangles are those of the last picture, so only the others are sent."""
    rectangles = [item for item in items if item[0] == "rectangle"]
    pairs = enumerate(zip(rectangles, _sent + [None] * len(rectangles)))
    changed = [(index, _rectangle(new)) for index, (new, old) in pairs if new != old]
    _sent[:] = rectangles
    labels = [options for kind, _, options in items if kind == "text"]
    texts = [label["text"] for label in labels if label.get("state") != "hidden"]
    picture = {
        "count": len(rectangles),
        "changed": changed,
        "texts": [_plain(words) for words in (texts + dialogs)[-MAX_TEXTS:]],
        "printed": printed.text.encode(errors="replace").decode(),
        "seconds": clock.seconds,
        "keeps_own_time": clock.has_rival(),
    }
    printed.text = ""
    dialogs.clear()
    _send({"picture": picture})


def _rectangle(item: Item) -> list[object]:
    """The corners, the fill, and whether that hides what lies below."""
    _, corners, options = item
    fill = None if options.get("state") == "hidden" else options.get("fill")
    edges = [float(edge) for edge in corners]
    return [edges, _plain(fill) if fill else None, not options.get("stipple")]


def _plain(value: object) -> str:
    return str(value)[:MAX_TEXT_LENGTH].encode(errors="replace").decode()


def _send(reply: dict[str, Any]) -> None:
    _replies.write(json.dumps(reply, allow_nan=False) + "\n")
    _replies.flush()
