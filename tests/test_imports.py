"""Imports run one way, and the library loads nothing heavy."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "lecture_lib"
LAYERS = [
    ["support"],
    ["methods"],
    ["data", "selection"],
    ["scoring", "compression"],
    ["plots"],
    ["explorers", "exercises"],
    ["course"],
]
HEIGHT = {name: height for height, layer in enumerate(LAYERS) for name in layer}


@pytest.mark.parametrize("part", HEIGHT)
def test_a_part_imports_only_from_below(part):
    imported = {
        node.module.split(".")[1]
        for path in (PACKAGE / part).rglob("*.py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ImportFrom) and node.module.startswith("lecture_lib.")
    }
    assert {other for other in imported - {part} if HEIGHT[other] >= HEIGHT[part]} == set()


def test_the_library_loads_no_plotting_widgets_or_tables():
    script = "import sys, lecture_lib; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "lecture_lib.methods" in loaded
    assert not {"matplotlib", "ipywidgets", "pandas", "sklearn", "ripser"} & set(loaded)
