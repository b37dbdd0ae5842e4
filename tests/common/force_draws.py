"""Runs a Python program with forced draws, as --draws runs one of the Rust programs.

Usage: python3 force_draws.py PROGRAM.py A,B,...

Each call of random.choice gives the next of the draws, which are named as they print, in any letter
case. The program itself is not changed.
"""

import random
import runpy
import sys
from collections.abc import Sequence


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit("Usage: python3 force_draws.py PROGRAM.py A,B,...")
    draws = iter(sys.argv[2].split(","))

    def forced_choice(outcomes: Sequence[object]) -> object:
        draw = next(draws, None)
        if draw is None:
            sys.exit("The program needs more draws than were given.")
        for outcome in outcomes:
            if str(outcome).strip().lower() == draw.strip().lower():
                return outcome
        sys.exit(f"The draw {draw!r} is not one of {outcomes}.")

    vars(random)["choice"] = forced_choice
    runpy.run_path(sys.argv[1], run_name="__main__")


if __name__ == "__main__":
    main()
