import os

import pytest

from tools.lab import CHROMIUM, close_notebooks, command, new_page, offline_browser, started_lab


@pytest.fixture(scope="module")
def browser():
    """Not for the session: while it is open, its event loop is in the way of nbval's."""
    if CHROMIUM is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("Chromium is not installed. Put it on PATH, or set CHROMIUM to its location.")
    with offline_browser() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A fresh page. The test fails if it asks the network for anything."""
    with new_page(browser) as (page, refused):
        yield page
    assert refused == []


@pytest.fixture(scope="session")
def lab():
    with started_lab() as lab:
        yield lab


@pytest.fixture(scope="module")
def lab_tab(browser, lab):
    with new_page(browser) as (page, refused):
        yield page
    assert refused == []


@pytest.fixture
def lab_page(lab_tab):
    """JupyterLab takes seconds to load, so a file's tests use it in turn, as a student would."""
    size = lab_tab.viewport_size
    yield lab_tab
    command(lab_tab, "deck:stop")
    close_notebooks(lab_tab)
    lab_tab.set_viewport_size(size)
