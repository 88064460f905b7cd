"""Reading a folder of pictures as a table, with one row a picture and one column a pixel."""

import os
import re
from dataclasses import replace
from pathlib import Path
from statistics import mode
from typing import Any

import numpy as np

from lecture_lib.data.dataset import Dataset
from lecture_lib.data.reading.grid import MAX_CELLS, listing
from lecture_lib.support.arguments import check_size

ENDINGS = r"\.(jpe?g|jfif|png|bmp|gif|tiff?|webp|p[bgp]m|avif|hei[cf]|dng|cr[23]|nef|arw)"


def read_images(folder: str | os.PathLike[str], *, size: int = 64) -> Dataset:
    """Read pictures in grey, from 0 (black) to 1, at most `size` pixels along the longer side.

    Each is turned upright, and cropped about its centre to the commonest shape. They come in the
    order of their names. If there are subfolders, their names become the label `folder`.
    """
    from PIL import Image, ImageOps

    check_size("size", size)
    root = Path(folder).expanduser()
    if not root.is_dir():
        raise FileNotFoundError(f"There is no folder {root.absolute()}. Check the path.")
    names, strays = _find_pictures(root, most=MAX_CELLS // size**2)
    pictures = [_open(root, name, size) for name in names]
    commonest: tuple[int, int] = mode(picture.size for picture in pictures)
    width, height = (max(1, round(side * min(1, size / max(commonest)))) for side in commonest)
    fitted = [ImageOps.fit(p, (width, height), Image.Resampling.BOX) for p in pictures]
    lines = [f"Pictures from {root.resolve().name}, in grey, {width} wide and {height} high."]
    ratios = np.array([p.width / p.height for p in pictures]) * commonest[1] / commonest[0]
    if cropped := [names[i] for i in np.flatnonzero(abs(ratios - 1) > 0.02)]:
        lines.append(f"Cropped to the shape of the others: {listing(cropped, 4)}.")
    if strays:
        lines.append(f"Skipped as not pictures: {listing(strays, 4)}.")
    folders = [name.rpartition("/")[0] or root.resolve().name for name in names]
    data = Dataset.from_array(
        np.array(fitted),
        feature_names=(f"pixel {i}, {j}" for i in range(height) for j in range(width)),
        row_names=names,
        labels={"folder": folders} if len(set(folders)) > 1 else {},
        description="\n".join(lines),
    )
    return replace(data, source=root.resolve())


def _find_pictures(root: Path, most: int) -> tuple[list[str], list[str]]:
    """The pictures, with 2.jpg before 10.jpg, and the other files that are not hidden."""
    names: list[str] = []
    strays: list[str] = []
    for folder, subfolders, files in os.walk(root):
        subfolders[:] = [name for name in subfolders if not name.startswith((".", "__MACOSX"))]
        for path in (Path(folder, file) for file in files if not file.startswith(".")):
            found = names if re.fullmatch(ENDINGS, path.suffix, re.IGNORECASE) else strays
            found.append(path.relative_to(root).as_posix())
        if len(names) > most:
            raise ValueError(f"{root} has more than {most:,} pictures. Use fewer, or lower size=.")
    if not names:
        raise ValueError(f"{root} holds no pictures. Choose a folder of JPEG or PNG files.")
    names.sort(key=lambda name: re.sub(r"\d+", lambda m: m[0].zfill(20), name.casefold()))
    return names, sorted(strays)


def _open(root: Path, name: str, size: int) -> Any:
    """A small, upright, grey copy with values from 0 to 1."""
    from PIL import Image, ImageOps

    try:
        with (root / name).open("rb") as stream, Image.open(stream) as file:
            file.draft("L", (2 * size, 2 * size))  # JPEG decodes far faster at a lower size.
            picture = ImageOps.exif_transpose(file)
        if picture.has_transparency_data and picture.mode[0] != "I":
            paper = Image.new("RGBA", picture.size, "white")
            picture = Image.alpha_composite(paper, picture.convert("RGBA"))
        white = {"I": 65535, "F": 1}.get(picture.mode[0], 255)
        grey = (picture.convert("L") if white == 255 else picture).convert("F")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise ValueError(
            f"The picture {name} cannot be opened: it is damaged, too large, or in an unusual "
            "format, such as HEIC. Export it as JPEG or PNG, or take it out of the folder."
        ) from None
    if min(grey.size) > 2 * size:
        grey = ImageOps.cover(grey, (2 * size, 2 * size), Image.Resampling.BOX)
    return grey.point(lambda value: value / white)
