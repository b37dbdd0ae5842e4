"""Simulates a download (Swarthmore CS21, Lab 4).

The user gives a size. Chunks of random size arrive until it is all there,
and after each one a bar shows how far the download has come.
"""

from random import choice

CHUNKS = [0, 20, 40, 60]  # The sizes in which a chunk can arrive, in MB.
BAR_WIDTH = 50  # The number of hash marks in a full bar.
MIN_PLACES = 4  # The megabytes take at least this many places.


def main() -> None:
    """Simulates one download."""
    size_mb = ask_size()
    done_mb = 0
    show_bar(done_mb, size_mb)
    while done_mb < size_mb:
        chunk_mb = choice(CHUNKS)
        done_mb = add_chunk(done_mb, chunk_mb, size_mb)
        show_bar(done_mb, size_mb)


def ask_size() -> int:
    """Asks for the size of the download, and returns it in MB."""
    prompt = "size of download in MB: "
    answer = input(prompt).strip()
    while not answer.isdecimal() or int(answer) < 1:
        print("Please type a whole number, 1 or more.")
        answer = input(prompt).strip()
    print()
    return int(answer)


def add_chunk(done_mb: int, chunk_mb: int, size_mb: int) -> int:
    """Returns done_mb plus chunk_mb, cut so as not to pass size_mb."""
    return min(done_mb + chunk_mb, size_mb)


def hash_marks(done_mb: int, size_mb: int) -> int:
    """Returns the hash marks that show done_mb out of size_mb, rounded down."""
    # Multiplying first keeps the result exact, with no need for fractions.
    return done_mb * BAR_WIDTH // size_mb


def show_bar(done_mb: int, size_mb: int) -> None:
    """Prints the bar for done_mb out of size_mb."""
    marks = hash_marks(done_mb, size_mb)
    bar = "#" * marks + " " * (BAR_WIDTH - marks)
    places = max(len(str(size_mb)), MIN_PLACES)
    print(f"0% {bar} 100% ({done_mb:{places}}MB)")


main()
