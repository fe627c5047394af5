"""How fast files of boards are read, in several notations, and whether the time grows linearly.

Beside each is the time to read the same boards with `split` and `int` alone, unchecked.

    python benchmarks/reading.py [--boards 100000]
"""

import argparse
import json
import random
import tempfile
import time
from pathlib import Path

from trilude import sliding


def spaced(rows, between):
    return between.join(" ".join(map(str, row)) for row in rows)


def each(write):
    return lambda boards: "\n".join(write(number, rows) for number, rows in enumerate(boards, 1))


#: A name, the side of the boards, and how a list of them is written.
FORMS = (
    ("867254301", 3, each(lambda n, rows: spaced(rows, "").replace(" ", ""))),
    ("867254301 easy", 3, each(lambda n, rows: spaced(rows, "").replace(" ", "") + " easy")),
    ("4x4 with /", 4, each(lambda n, rows: spaced(rows, "/"))),
    ("4x4, numbered", 4, each(lambda n, rows: f"{n} {spaced(rows, ' ')}")),
    ("4x4, CSV", 4, each(lambda n, rows: f'{n},"{spaced(rows, " ")}",52')),
    ("4x4, a row a line", 4, each(lambda n, rows: spaced(rows, "\n") + "\n")),
    ("4x4, JSON", 4, json.dumps),
    ("4x4, forms in turn", 4, each(lambda n, rows: spaced(rows, " /\n"[n % 3]))),
)


def deal(side, rng):
    tiles = rng.sample(range(side * side), side * side)
    return [tiles[start : start + side] for start in range(0, len(tiles), side)]


def seconds_to_read(boards, write, path):
    path.write_text(write(boards))
    started = time.process_time()
    found = sliding.read_boards(path, on_note=lambda _: None)
    seconds = time.process_time() - started
    assert [board.rows() for board in found] == boards
    return seconds


def seconds_to_split(boards):
    text = "\n".join(spaced(rows, " ") for rows in boards)
    started = time.process_time()
    _ = [tuple(map(int, line.split())) for line in text.split("\n")]
    return time.process_time() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--boards", type=int, default=100_000)
    count, rng = parser.parse_args().boards, random.Random(1)
    boards = {side: [deal(side, rng) for _ in range(count)] for side in (3, 4)}
    print(f"{'Processor seconds for':22}{count // 10:>10,}{count:>10,}{'unchecked':>11}")
    with tempfile.TemporaryDirectory() as folder:
        for name, side, write in FORMS:
            few, all_ = (
                seconds_to_read(boards[side][:many], write, Path(folder, "boards.txt"))
                for many in (count // 10, count)
            )
            print(f"{name:22}{few:>10.2f}{all_:>10.2f}{seconds_to_split(boards[side]):>11.2f}")


if __name__ == "__main__":
    main()
