"""Prepares a student's Python for grading. Python imports this file as it starts.

Sleeping takes no time, and a constant seed no longer makes every run the same. The
draws are still made by Python's own generator. What labcheck should know is told by
empty files in this folder.
"""

import atexit
import gc
import os
import random
import sys
import time

FOLDER = os.path.dirname(__file__)


def tell(fact: str) -> None:
    """Leave a file named `fact` for labcheck to find."""
    try:
        os.close(os.open(os.path.join(FOLDER, fact), os.O_CREAT | os.O_WRONLY))
    except OSError:
        pass


def vary_seeds() -> None:
    """Mix every seed with a value that is new in each run.

    A seed that is set once then has no effect. One that is set before every draw
    still repeats that draw, as it does for the student, so the fault stays visible.
    """
    start = os.urandom(16).hex()
    real_seed = random.Random.seed

    def seed(self: random.Random, a: object = None, version: int = 2) -> None:
        if a is not None:
            tell("seeded")
        # The runs that are forked from one start differ in their process id.
        salt = f"{start} {os.getpid()} "
        real_seed(self, None if a is None else salt + repr(a), version)

    def seed_shared(a: object = None, version: int = 2) -> None:
        seed(vars(random)["_inst"], a, version)

    type.__setattr__(random.Random, "seed", seed)
    vars(random)["seed"] = seed_shared


def skip_sleep() -> None:
    """Make `time.sleep` move the program's clocks forward instead of waiting."""
    slept = 0.0
    real_sleep = time.sleep

    def sleep(seconds: float) -> None:
        nonlocal slept
        # An argument that Python refuses must still raise Python's own error.
        if not isinstance(seconds, (int, float)) or not seconds >= 0:
            real_sleep(seconds)
        slept += seconds

    def move_forward(name: str) -> None:
        real_clock = getattr(time, name)
        setattr(time, name, lambda: real_clock() + slept)

    for name in ("time", "monotonic", "perf_counter"):
        move_forward(name)
    vars(time)["sleep"] = sleep


def tell_of_numpy() -> None:
    """NumPy has a generator of its own, whose seed is left as it is."""
    if "numpy" in sys.modules:
        tell("numpy")


def run_hidden_sitecustomize() -> None:
    """Run the installation's own file of this name, which this one hides."""
    sys.path[:] = [entry for entry in sys.path if entry != FOLDER]
    this_module = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = this_module


tell("python")
vary_seeds()
skip_sleep()
atexit.register(tell_of_numpy)
run_hidden_sitecustomize()
# Python then ends sooner, since it does not search its own start-up objects for garbage.
gc.freeze()
