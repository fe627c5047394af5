"""How fast files of boards are read, in several notations, and whether the time grows linearly.

Beside each is the time to read the same boards with `split` and `int` alone, unchecked.
`--largest` adds the time and the peak memory of a process that reads a file of the greatest size.

    python benchmarks/reading.py [--boards 100000] [--largest]
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from trilude import sliding
from trilude.sliding.reading.files import MAX_BYTES

_MEASURE = """
import re, sys, time, trilude.sliding
boards = trilude.sliding.read_boards(sys.argv[1], on_note=len)
peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
print(f"{len(boards):>12,} boards{time.process_time():>6.0f} s{int(peak) * 1024 / 1e6:>6.0f} MB")
"""


def spaced(rows, between):
    return between.join(" ".join(map(str, row)) for row in rows)


def each(write):
    return lambda boards: "\n".join(write(number, rows) for number, rows in enumerate(boards, 1))


#: A name, the side of the boards, and how a list of them is written.
FORMS = (
    ("867254301", 3, each(lambda n, rows: spaced(rows, "").replace(" ", ""))),
    ("867254301 easy", 3, each(lambda n, rows: spaced(rows, "").replace(" ", "") + " easy")),
    ("4x4, hexadecimal", 4, each(lambda n, rows: "".join(f"{t:x}" for row in rows for t in row))),
    ("4x4 with /", 4, each(lambda n, rows: spaced(rows, "/"))),
    ("4x4, numbered", 4, each(lambda n, rows: f"{n} {spaced(rows, ' ')}")),
    ("4x4, CSV", 4, each(lambda n, rows: f'{n},"{spaced(rows, " ")}",52')),
    ("4x4, a row a line", 4, each(lambda n, rows: spaced(rows, "\n") + "\n")),
    # A number of six digits could be a small board with a slip in it, and so is refused.
    ("4x4, title and rows", 4, each(lambda n, rows: f"Puzzle {n % 10**5}\n" + spaced(rows, "\n"))),
    ("4x4, JSON objects", 4, lambda boards: json.dumps([{"id": 1, "board": b} for b in boards])),
    ("4x4, size and rows", 4, each(lambda n, rows: "4\n" + spaced(rows, "\n"))),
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


def read_largest(side, write, path, rng):
    """Fill a file with random boards, and read it in a process of its own. Needs Linux."""
    sample = len(write([deal(side, rng) for _ in range(100_000)])) / 100_000
    path.write_text(write([deal(side, rng) for _ in range(int(0.97 * MAX_BYTES / sample))]))
    return subprocess.check_output([sys.executable, "-c", _MEASURE, path], text=True).rstrip()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--boards", type=int, default=100_000)
    parser.add_argument("--largest", nargs="*", metavar="FORM", help="all forms, or these")
    arguments = parser.parse_args()
    count, rng = arguments.boards, random.Random(1)
    boards = {side: [deal(side, rng) for _ in range(count)] for side in (3, 4)}
    print(f"{'Processor seconds for':22}{count // 10:>10,}{count:>10,}{'unchecked':>11}")
    with tempfile.TemporaryDirectory() as folder:
        for name, side, write in FORMS:
            few, all_ = (
                seconds_to_read(boards[side][:many], write, Path(folder, "boards.txt"))
                for many in (count // 10, count)
            )
            print(f"{name:22}{few:>10.2f}{all_:>10.2f}{seconds_to_split(boards[side]):>11.2f}")
        for name, side, write in FORMS if arguments.largest is not None else ():
            if name in (arguments.largest or [name]):
                print(f"{name:22}{read_largest(side, write, Path(folder, 'boards.txt'), rng)}")


if __name__ == "__main__":
    main()
