"""The far end of the line: a script that `sending.py` runs to decode some files.

It guards against honest mistakes. It is no sandbox: the decoder runs with its author's rights.
"""

import os
import pickle
import sys
from pathlib import Path
from traceback import walk_stack
from typing import Any

import numpy as np


def is_data(path: Path) -> bool:
    """Software is not data: neither an installed file, nor one that an import opens."""
    installed = {"site-packages", "dist-packages"} & set(path.parts)
    importing = any("importlib" in frame.f_code.co_filename for frame, _ in walk_stack(None))
    # Linux's reports on itself, which thread pools read, have size 0.
    return not (installed or importing) and path.is_file() and path.stat().st_size > 0


if __name__ == "__main__":
    sys.path[:], shipped, frozen, files = pickle.load(sys.stdin.buffer)
    scratch = Path.cwd().resolve()

    @sys.addaudithook
    def refuse_data(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(arguments[0], int):
            path = Path(os.fsdecode(arguments[0])).resolve()
            if shipped in path.parents or (scratch not in path.parents and is_data(path)):
                raise PermissionError(f"the receiver has no {path.name}")

    # A new copy for each file, and the last file first, so that none can lean on an earlier one.
    pictures = [np.array(pickle.loads(frozen)(file)) for file in reversed(files)]
    (scratch / "results").write_bytes(pickle.dumps(pictures[::-1]))
    os._exit(0)  # The sender need not wait for Python to tidy up.
