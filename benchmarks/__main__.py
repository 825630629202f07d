"""Prints the figures in `docs/performance.md`. Run it on Linux, on an otherwise idle machine."""

import argparse
from pathlib import Path

from benchmarks import (
    boosting,
    browser,
    classroom,
    engine,
    processes,
    reading,
    uncompiled,
    web_page,
)

parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
parser.add_argument("--data", type=Path, help="a folder that holds adult.csv")
parts = {
    "processes": processes.main,
    "uncompiled": uncompiled.main,
    "engine": lambda: engine.main(arguments.data),
    "boosting": boosting.main,
    "browser": browser.main,
    "web-page": web_page.main,
    "classroom": classroom.main,
    "soak": classroom.soak,
    "memory": classroom.memory,
    "reading": reading.main,
}
parser.add_argument("--only", choices=parts, action="append", help="run just these parts")
arguments = parser.parse_args()
for name in arguments.only or parts:
    parts[name]()
