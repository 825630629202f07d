"""The program that `running.py` starts: it runs the `dot` in pygraphviz, a graph at a time.

It reads a pickled (source, format), and writes back the pickled drawing, or None if there is none.
It ends when its input does. It imports nothing of ours, so that it starts quickly.
"""

import os
import pickle
import sys
from contextlib import suppress

import pygraphviz


def draw(source: str, output_format: str) -> bytes | None:
    try:
        graph = pygraphviz.AGraph(string=source)
        return bytes(graph.draw(format=output_format, prog="dot"))
    except ValueError:  # which is also what a `DotError` is
        return None


def main(niceness: int) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # nothing that Graphviz prints is an answer
    with suppress(EOFError):
        while True:
            pickle.dump(draw(*pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


if __name__ == "__main__":
    main(int(sys.argv[1]))
