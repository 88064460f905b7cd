"""Drives real JupyterLab in Chromium, for the browser tests and the benchmarks."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import nbformat
import psutil
from playwright.sync_api import Browser, Page, Request, ViewportSize, sync_playwright

from lecture_lib.course.running import METADATA

CHROMIUM = next(
    filter(None, map(shutil.which, [os.environ.get("CHROMIUM", "chromium"), "chromium-browser"])),
    None,
)
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]
OFFLINE = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
NOTEBOOK = "jupyterapp.shell.currentWidget"


@contextmanager
def offline_browser() -> Iterator[Browser]:
    """Chromium, which can reach only this computer."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET + OFFLINE)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def new_page(browser: Browser, density: int = 1) -> Iterator[tuple[Page, list[str]]]:
    """A page of 1280 × 720, and the list of what it has asked the network for."""
    size: ViewportSize = {"width": 1280, "height": 720}
    with browser.new_context(viewport=size, device_scale_factor=density) as context:
        context.set_default_timeout(120_000)
        refused: list[str] = []

        def note(request: Request) -> None:
            if request.url.startswith("http") and not request.url.startswith("http://127.0.0.1:"):
                refused.append(request.url)

        context.on("requestfailed", note)
        yield context.new_page(), refused


@dataclass
class Lab:
    """A running `lecture-lib start`, with its working copy of the lessons in `folder`."""

    folder: Path
    address: str
    token: str

    def open(self, page: Page, name: str, *, reload: bool = False) -> None:
        """Open a notebook, and wait for its kernel. JupyterLab is loaded only if need be."""
        if reload or not page.url.startswith(self.address):
            page.goto(f"{self.address}/lab/tree/{name}?token={self.token}&reset")
        else:
            command(page, "docmanager:open", path=name)
        page.wait_for_function(
            f"window.jupyterapp && {NOTEBOOK}?.context?.path === {json.dumps(name)} && "
            f"{NOTEBOOK}.sessionContext.session?.kernel?.status === 'idle'"
        )


def write_notebook(path: Path, *cells: tuple[str | None, str]) -> None:
    """Cells are (slide type, source) pairs, and source that starts with # is Markdown."""
    notebook = nbformat.v4.new_notebook(metadata=METADATA)
    for kind, source in cells:
        new = nbformat.v4.new_markdown_cell if source[0] == "#" else nbformat.v4.new_code_cell
        metadata = {"slideshow": {"slide_type": kind}} if kind else {}
        notebook.cells.append(new(source, metadata=metadata))
    nbformat.write(notebook, path)


def command(page: Page, name: str, **arguments: object) -> None:
    """Run one of JupyterLab's commands, and wait for it."""
    script = "([name, args]) => jupyterapp.commands.execute(name, args).then(() => null)"
    page.evaluate(script, [name, arguments])


def stop_kernel(page: Page) -> None:
    page.evaluate(f"{NOTEBOOK}.sessionContext.shutdown()")


def close_notebooks(page: Page) -> None:
    """Without saving. Their kernels stop too."""
    page.evaluate("""() => {
        for (const notebook of [...jupyterapp.shell.widgets('main')]) notebook.dispose();
        return jupyterapp.serviceManager.sessions.shutdownAll();
    }""")


@contextmanager
def started_lab() -> Iterator[Lab]:
    """Start the course as a student does, but with throw-away Jupyter settings."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as temporary:
        home = Path(temporary)
        lab = Lab(home / "course", f"http://127.0.0.1:{port}", secrets.token_hex(16))
        private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        environment = os.environ | {name: str(home / name) for name in private}
        start = [sys.executable, "-m", "lecture_lib.course", "start", str(lab.folder)]
        options = ["--no-browser", "--ip=127.0.0.1", f"--port={port}", "--expose-app-in-browser"]
        with (home / "log").open("wb") as log:
            server = psutil.Popen(
                start + options,
                env=environment | {"JUPYTER_TOKEN": lab.token},
                stdout=log,
                stderr=subprocess.STDOUT,
            )
        try:
            while not _answers(port):
                if server.poll() is not None:
                    raise RuntimeError((home / "log").read_text(encoding="utf-8"))
                time.sleep(0.05)
            yield lab
        finally:
            family = [server, *server.children(recursive=True)] if server.is_running() else []
            for process in family:
                process.kill()
            psutil.wait_procs(family, timeout=10)


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
