"""How fast PDFs are, against a warm Chromium. docs/printing.md has the method.

Starts a server of its own on a throwaway copy of the demo. Exits with 1 if a target is missed.
"""

import logging
import os
import shutil
import socket
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from subprocess import DEVNULL, Popen, run
from typing import TYPE_CHECKING

import django
from playwright.sync_api import Page, sync_playwright

if TYPE_CHECKING:
    from characters.models import Character
    from rules.pdf.job import PrintJob

ROUNDS = 9
TARGETS = {"cached": 0.5, "uncached": 3.0, "other pages": 1.5}
HOST = "table.test"
"""Not this machine's own name, so that the sheets have their QR codes."""


class Visitor:
    def __init__(self, port: int, character: "Character") -> None:
        from django.test import Client

        client = Client()
        client.force_login(character.owner)
        self.port, self.session = port, client.cookies["sessionid"].value

    def get(self, path: str) -> None:
        connection = HTTPConnection("127.0.0.1", self.port)
        connection.request("GET", path, headers={"Host": HOST, "Cookie": f"sessionid={self.session}"})
        response = connection.getresponse()
        response.read()
        connection.close()
        if response.status != 200:
            raise RuntimeError(f"{path} answered {response.status}")


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def for_chromium(job: "PrintJob", folder: Path) -> str:
    """The same HTML, CSS, fonts and pictures, as files."""
    from rules.pdf.boxes import BOXES
    from rules.pdf.fonts import FONTS

    html = job.html.replace("<style>", f"<style>{job.css}</style><style>", 1).replace("asset:", "")
    fonts = {name: path.read_bytes() for name, path in FONTS.items()}
    for key, content in {**fonts, **{f"{key}.svg": each for key, each in BOXES.items()}, **job.images}.items():
        if not (folder / key).exists():  # Chromium keeps a font that has not changed.
            (folder / key).write_bytes(content)
    for key in BOXES:
        html = html.replace(f'"{key}"', f'"{key}.svg"')
    # Chromium cannot stop the pencil lines at the foot of the page, and would be timed on an extra one.
    (page := folder / "sheet.html").write_text(html.replace("</head>", "<style>.pencil{display:none}</style></head>"))
    return page.as_uri()


def downloads(character: "Character", visitor: Visitor, browser: Page, folder: Path) -> dict[str, float]:
    """The best time of each kind. The kinds take turns, so a busy machine slows them alike."""
    from characters.operations import story
    from characters.printing.stored import Contents, printouts

    def chromium(address: str) -> None:
        browser.goto(address)
        browser.pdf(format="A4", tagged=True, outline=True, print_background=True)

    download = partial(visitor.get, f"{character.get_absolute_url()}sheet.pdf")
    times: dict[str, list[float]] = {"Chromium": [], "uncached": [], "cached": []}
    for _ in range(ROUNDS):
        story.rename(character, character.name)  # A new revision, which no cache has.
        [printout] = printouts([character], Contents(), f"http://{HOST}")
        times["Chromium"].append(seconds(partial(chromium, for_chromium(printout.job("a4"), folder))))
        times["uncached"].append(seconds(download))
        times["cached"].append(seconds(download))
    return {kind: min(each) for kind, each in times.items()}


def other_pages(character: "Character", visitor: Visitor) -> tuple[float, float]:
    """The 95th percentile of a sheet's page while the server is idle, and while it renders without a pause."""
    from characters.operations import story

    def percentile() -> float:
        times = [seconds(partial(visitor.get, character.get_absolute_url())) for _ in range(60)]
        return statistics.quantiles(times, n=20)[-1]

    def keep_printing(stop: threading.Event) -> None:
        while not stop.is_set():
            story.rename(character, character.name)
            visitor.get(f"{character.get_absolute_url()}sheet.pdf?layout=large")

    idle, busy = [], []
    for _ in range(ROUNDS):
        idle.append(percentile())
        printer = threading.Thread(target=keep_printing, args=(stop := threading.Event(),))
        printer.start()
        busy.append(percentile())
        stop.set()
        printer.join()
    return min(idle), min(busy)


def recoveries() -> Iterator[tuple[str, str, float]]:
    """For a task that hangs and one that dies: what the user is told, and how long the next takes to answer."""
    from rules.engine.problems import Refusal
    from rules.worker import Worker

    logging.disable()  # The deaths are meant.
    worker = Worker("The PDF", seconds=3)
    for fault, task, argument in (("hangs", time.sleep, 60), ("dies", os._exit, 1)):
        try:
            worker.run(task, argument)
        except Refusal as refusal:
            yield fault, str(refusal), seconds(partial(worker.run, os.getpid))
    worker.stop()


@contextmanager
def server() -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    run([sys.executable, "-m", "rollbook", "demo"], check=True, stdout=DEVNULL)
    with Popen([sys.executable, "-m", "rollbook", "serve", "--port", str(port)], stdout=DEVNULL) as process:
        try:
            for attempt in count():
                with socket.socket() as knock:
                    if knock.connect_ex(("127.0.0.1", port)) == 0:
                        break
                if attempt > 600:
                    raise RuntimeError("The server did not start")
                time.sleep(0.1)
            yield port
        finally:
            process.terminate()


def measure(port: int, browser: Page, folder: Path) -> Iterator[tuple[str, float]]:
    from characters.models import Character

    cast = Character.objects.filter(owner__username="player1").order_by("ruleset__system_key")
    for character in cast:
        best = downloads(character, visitor := Visitor(port, character), browser, folder)
        ratios = {kind: best[kind] / best["Chromium"] for kind in ("cached", "uncached")}
        shown = ", ".join(f"{kind} {best[kind] * 1000:.0f} ms ({ratio:.2f}×)" for kind, ratio in ratios.items())
        print(f"{character.system.name}: Chromium {best['Chromium'] * 1000:.0f} ms, {shown}")
        yield from ratios.items()
    idle, busy = other_pages(character, visitor)
    print(f"Another page, 95th percentile: {idle * 1000:.0f} ms, and {busy * 1000:.0f} ms while rendering")
    yield "other pages", busy / idle


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(ROLLBOOK_DATA_DIR=folder, ROLLBOOK_HOSTS=HOST, DJANGO_SETTINGS_MODULE="rollbook.settings")
        os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright runs an event loop in this thread.
        django.setup()
        browser = playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"))
        with server() as port:
            ratios = list(measure(port, browser.new_page(), Path(folder)))
    missed = [f"{kind} {ratio:.2f}× (at most {TARGETS[kind]}×)" for kind, ratio in ratios if ratio > TARGETS[kind]]
    for fault, told, after in recoveries():
        print(f"A task that {fault}: “{told}” The next answers in {after * 1000:.0f} ms.")
    if missed:
        sys.exit(f"Missed: {', '.join(missed)}")


if __name__ == "__main__":
    main()
