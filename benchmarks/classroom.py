"""Sixty students on one server, which this starts on 127.0.0.1 and shares two cores with.

Each acts every 1 to 5 s. Every tenth works on an upload of their own. After a few minutes a
student leaves, and another takes the seat.
"""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cache
from itertools import count

import numpy as np
from websockets.asyncio.client import connect

from benchmarks import tables
from benchmarks.student import Student
from benchmarks.timing import heading, megabytes, ms, row
from dtree_core.warmup import warm_up
from tests.browser.driver import Server, serve

STUDENTS = 60
SECONDS = 60
SOAK_MINUTES = 15
ARRIVAL = 15  # seconds over which the class opens the app; not counted
SAMPLES = ("play_tennis", "loan", "watermelon_2", "watermelon_3", "iris", "car")
UPLOAD_ROWS = 4_000
LARGE_ROWS = 100_000
ACTIONS_PER_VISIT = 60
PICTURES = ("export_png", "export_svg", "export_pdf")

Neighbour = Callable[[Student], Awaitable[object]]


def main() -> None:
    warm_up()
    heading("One more student keeps at", "Median", "p95", "Slowest", "Errors", "Peak memory")
    for name, neighbour in NEIGHBOURS.items():
        with serve() as server:
            waits, errors = asyncio.run(lesson(server, SECONDS, neighbour))
            figures = map(ms, np.percentile(waits, [50, 95, 100]))
            row(name, *figures, len(errors), f"{megabytes(process=server.process):.0f} MB")
            print(*set(errors), sep="\n", end="")


def soak() -> None:
    async def watch(server: Server) -> None:
        running = asyncio.create_task(lesson(server, SOAK_MINUTES * 60))
        await asyncio.sleep(ARRIVAL)
        for minute in range(1, SOAK_MINUTES + 1):
            await asyncio.sleep(60)
            row(minute, f"{megabytes('VmRSS', server.process):.0f} MB")
        waits, errors = await running
        print(f"\n{len(waits):,} actions, {len(errors)} errors")

    warm_up()
    heading("Minute", "Server's memory")
    with serve() as server:
        asyncio.run(watch(server))


def memory() -> None:
    """Print the server's memory while some visitors have large tables, and after they have left."""

    async def watch(server: Server) -> None:
        def report(moment: str) -> None:
            row(moment, f"{megabytes('VmRSS', server.process):.0f} MB")

        errors: list[str] = []
        async with AsyncExitStack() as tabs:
            students = [await tabs.enter_async_context(tab(server, errors)) for _ in range(4)]
            await students[0].go_to("grow")
            await asyncio.sleep(ARRIVAL)
            report("One visitor has a sample")
            for extra, student in enumerate(students):
                await student.go_to("")
                await student.upload("large.csv", tables.csv(tables.noisy(LARGE_ROWS + extra)))
                await student.go_to("grow")
            report(f"Four have uploads of {LARGE_ROWS:,}×20")
        await asyncio.sleep(180)
        report("Three minutes after they left")
        print(*set(errors), sep="\n", end="")

    warm_up()
    heading("When", "Server's memory")
    with serve() as server:
        asyncio.run(watch(server))


async def lesson(
    server: Server, seconds: float, neighbour: Neighbour | None = None
) -> tuple[list[float], list[str]]:
    """The seconds that each of the students' actions took, and any errors."""
    waits: list[float] = []
    errors: list[str] = []
    homework = tables.csv(tables.noisy(UPLOAD_ROWS))
    async with tab(server, errors) as lecturer:  # who is there first, as in a real class
        for page in ("", "grow", "prune", "predict", "compare", "practice", "concepts"):
            await lecturer.go_to(page, "sample=car")
    begins = time.monotonic() + ARRIVAL
    ends = begins + seconds

    async def attend(seat: int) -> None:
        draw = random.Random(seat)
        await asyncio.sleep(ARRIVAL * seat / STUDENTS)
        while time.monotonic() < ends:
            async with tab(server, errors) as student:
                upload = homework if seat % 10 == 0 else None
                async for wait in visit(student, draw, upload):
                    if time.monotonic() > begins:
                        waits.append(wait)
                    await asyncio.sleep(draw.uniform(1, 5))
                    if time.monotonic() > ends:
                        break

    async def disturb() -> None:
        await asyncio.sleep(ARRIVAL)
        async with tab(server, errors) as student:
            while neighbour and time.monotonic() < ends:
                await neighbour(student)

    await asyncio.gather(disturb(), *map(attend, range(STUDENTS)))
    return waits, errors


async def visit(
    student: Student, draw: random.Random, upload: bytes | None
) -> AsyncIterator[float]:
    """Mostly steps, with now and then another tab, algorithm or page, or a picture."""
    if upload:
        yield await student.go_to("")
        yield await student.upload("homework.csv", upload)
    yield await student.go_to("grow", f"sample={draw.choice(SAMPLES)}")
    for _ in range(draw.randrange(ACTIONS_PER_VISIT // 2, ACTIONS_PER_VISIT * 2)):
        action = draw.choices(["step", "tab", "algorithm", "page", "export"], [28, 4, 2, 6, 1])[0]
        if student.page not in ("grow", "prune"):
            yield await student.go_to("grow")
        elif action == "page":
            pages = ["grow", "prune", "predict", "compare", "practice", "concepts"]
            yield await student.go_to(draw.choices(pages, [4, 4, 1, 1, 1, 1])[0])
        elif action == "export":
            yield await student.export(draw.choice(PICTURES))
        elif action == "algorithm":
            yield await student.choose("preset", draw.randrange(4))
        elif action == "tab" and student.page == "grow":
            yield await student.choose("grow_tab", draw.randrange(3))
        else:
            yield await student.step(1)


@asynccontextmanager
async def tab(server: Server, errors: list[str]) -> AsyncIterator[Student]:
    url = server.address.replace("http", "ws") + "/_stcore/stream"
    async with connect(url, subprotocols=["streamlit"], max_size=None, proxy=None) as socket:
        student = Student(server.address, socket)
        yield student
        errors += student.errors


def _again_and_again(make: Callable[[], bytes], *actions: str | int) -> Neighbour:
    """Upload this table and ask for its full tree; then these pages, algorithms and exports."""
    raw, turns = cache(make), count()

    async def act(student: Student) -> None:
        await asyncio.sleep(1)
        await student.go_to("")
        await student.upload(f"hard {next(turns)}.csv", await asyncio.to_thread(raw))
        await student.click("undo_ignore")  # a column of names is set aside
        await student.click("in_full")
        assert any("-small" in button.id for button in student.find("button"))
        for action in actions:
            await asyncio.sleep(1)
            if isinstance(action, int):
                await student.choose("preset", action)
            elif action.startswith("export_"):
                await student.export(action)
            else:
                await student.go_to(action)

    return act


C45, CART = 1, 2
NEIGHBOURS: dict[str, Neighbour | None] = {
    "Nothing": None,
    "Exports of a full tree, 5,000×20": _again_and_again(
        lambda: tables.csv(tables.noisy(5_000)),
        *("grow", "export_png", "export_pdf", "export_solution_html", "export_python"),
    ),
    "Uploads of 50,000×20": _again_and_again(lambda: tables.csv(tables.noisy(50_000)), "grow"),
    "Forests, 4,000×20": _again_and_again(lambda: tables.csv(tables.noisy(4_000)), CART, "forest"),
    "C4.5 on noisy numbers, 5,000×20": _again_and_again(
        lambda: tables.csv(tables.noisy(5_000)), C45, "grow", "prune"
    ),
    "5,000 alternating labels": _again_and_again(
        lambda: tables.csv(tables.alternating(5_000)), "grow", "prune"
    ),
    "2,500 names in a column": _again_and_again(
        lambda: tables.csv(tables.with_names(5_000)), "grow", "prune"
    ),
    "Half the cells missing, 5,000×20": _again_and_again(
        lambda: tables.csv(tables.half_missing(5_000)), "grow", "prune"
    ),
}
