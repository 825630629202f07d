"""How long the reader takes on large files, and to refuse those past a limit.

    python -m benchmarks.reading [WORD]

WORD picks the cases whose names hold it. Each refusal is measured in a process of its own, in
CPU seconds. Needs Linux, which reports peak memory.
"""

import io
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

import numpy as np

from benchmarks.timing import heading, medians, megabytes, ms, row, timed
from dtree_core.data import limits
from dtree_core.data.reading import read_table
from dtree_core.errors import DataError
from tests.data import writers

ROWS, COLUMNS = 50_000, 20
ROUNDS = 15
CELL_KINDS = {
    "distinct": lambda numbers: list(map(repr, numbers.tolist())),
    "rounded": lambda numbers: [f"{number:.2f}" for number in numbers],
    "quoted": lambda numbers: [f'"level {abs(int(number * 3))}"' for number in numbers],
    "words": lambda numbers: [f"level {abs(int(number * 3))}" for number in numbers],
}


def typical(*kinds: str, separator: str = ",", decimal: str = ".") -> bytes:
    """Features of these kinds in turn, and a class."""
    numbers = np.random.default_rng(0).normal(size=(COLUMNS, ROWS))
    columns = [CELL_KINDS[kinds[place % len(kinds)]](each) for place, each in enumerate(numbers)]
    columns[-1] = ["yes" if number > 0 else "no" for number in numbers[-1]]
    rows = [[f"c{place}" for place in range(COLUMNS)], *zip(*columns, strict=True)]
    return "\n".join(map(separator.join, rows)).replace(".", decimal).encode()


def noisy() -> bytes:
    """The file of the whole processes' benchmark."""
    from benchmarks import tables  # its imports would count towards a refusal's memory

    return tables.csv(tables.noisy(ROWS))


def repeated(rows: int, columns: int, cell: str = "25") -> bytes:
    header = ",".join(f"c{place}" for place in range(columns))
    return (header + ("\n" + ",".join([cell] * columns)) * rows).encode()


def many_classes(rows: int, columns: int) -> bytes:
    header, *lines = repeated(rows, columns - 1).splitlines()
    labelled = (b"%s,class %d" % (line, place % 101) for place, line in enumerate(lines))
    return b"\n".join([header + b",y", *labelled])


def long_arff(rows: int) -> bytes:
    return b"@relation r\n@attribute x real\n@attribute y {a}\n@data\n" + b"5,a\n" * rows


def zipped(name: str, part: bytes) -> bytes:
    """Only as much of a workbook as is looked at before it is refused."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, part)
    return file.getvalue()


def long_xlsx(rows: int) -> bytes:
    cells = "".join(f'<c r="{letter}{{0}}"><v>25</v></c>' for letter in "ABCDEFGHIJ")
    return zipped("xl/workbook.xml", "".join(map(cells.format, range(1, rows + 1))).encode())


def long_ods(rows: int) -> bytes:
    cell = b'<table:table-cell office:value-type="float" office:value="25"/>'
    return zipped("content.xml", (b"<table:table-row>" + cell * 2 + b"</table:table-row>") * rows)


SMALL = [["x", "y"], [5, "a"]]
READABLE: dict[str, Callable[[], bytes]] = {
    "50,000×20, numbers of 7 digits": noisy,
    "50,000×20, words and rounded numbers": lambda: typical("rounded", "words"),
    "50,000×20, numbers of 17 digits": lambda: typical("distinct"),
    "50,000×20, the same, decimal commas": lambda: typical("distinct", separator=";", decimal=","),
    "50,000×20, words in quotes": lambda: typical("rounded", "quoted"),
}
PAST_A_LIMIT: dict[str, Callable[[], bytes]] = {
    "past 50 MB": lambda: b"5" * (limits.MAX_BYTES + 1),
    "past the rows, 2 columns": lambda: repeated(limits.MAX_ROWS + 1, 2),
    "past the rows, 19 columns": lambda: repeated(limits.MAX_ROWS + 1, 19),
    "past the rows, Chinese": lambda: repeated(limits.MAX_ROWS + 1, 10, "清晰"),
    "past the rows, ARFF": lambda: long_arff(limits.MAX_ROWS + 1),
    "past the rows, xlsx": lambda: long_xlsx(limits.MAX_ROWS + 2),
    "past the rows, ods": lambda: long_ods(limits.MAX_ROWS + 2),
    "past the columns": lambda: repeated(9_000, limits.MAX_COLUMNS + 1),
    "past the columns, one line": lambda: b"25," * 15_000_000,
    "past the cells": lambda: repeated(100_001, 100),
    "past the classes": lambda: many_classes(ROWS, COLUMNS),
    "past the classes, 500,000×19": lambda: many_classes(limits.MAX_ROWS, 19),
    "past the classes, on the last lines": lambda: (
        repeated(limits.MAX_ROWS - 101, 19, "ab") + b"\n" + many_classes(101, 19).split(b"\n", 1)[1]
    ),
    "past 200 MB unpacked": lambda: zipped("content.xml", b" " * 201 * limits.MEGABYTE),
    "stray cell, xlsx": lambda: writers.xlsx({"s": SMALL}, stray=(1_048_576, 16_384)),
    "stray cell, ods": lambda: writers.ods({"s": SMALL}, stray=(1_048_576, 16_384)),
    "stray cell, xls": lambda: writers.xls({"s": SMALL}, stray=(65_536, 256)),
}


def race_pandas(raw: bytes) -> list[float]:
    """Return our seconds and those of `pandas.read_csv`, which is told how the file is written."""
    import pandas as pd

    is_european = read_table(raw).separator == ";"
    options = {"sep": ";", "decimal": ","} if is_european else {}
    theirs = timed(lambda: pd.read_csv(io.BytesIO(raw), **options))
    return medians(timed(lambda: read_table(raw)), theirs, rounds=ROUNDS)


def measure_refusal(path: Path) -> None:
    """Print the seconds, the peak megabytes and the cause."""
    raw = path.read_bytes()
    read_table(b"x,y\n5,a")  # imports are paid for once, and not for each file
    start = time.process_time()
    try:
        read_table(raw)
    except DataError as error:
        print(f"{time.process_time() - start:5.2f} s {megabytes():4.0f} MB  {error.message.key}")
    else:
        raise AssertionError("the file was not refused")


def main(word: str = "") -> None:
    heading("CSV", "Ours", "`pandas.read_csv`", "Ratio")
    for name, make in READABLE.items():
        if word in name:
            mine, theirs = race_pandas(make())
            row(name, ms(mine), ms(theirs), f"{mine / theirs:.1f}")
    print()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table")
        for name, make in PAST_A_LIMIT.items():
            if word in name:
                path.write_bytes(make())
                print(f"{name:38}", end="", flush=True)
                subprocess.run([sys.executable, "-m", __spec__.name, "--file", path], check=True)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--file", file]:
            measure_refusal(Path(file))
        case words:
            main(*words)
