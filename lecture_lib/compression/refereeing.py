"""Scoring a codec by its real bytes, against JPEG."""

import math
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from lecture_lib.compression.images import Pixels, as_picture, as_pixels, psnr, to_pixels
from lecture_lib.compression.jpeg import jpeg_curve, jpeg_psnr_at
from lecture_lib.compression.sending import REMEDY, decode_elsewhere, freeze
from lecture_lib.data import datasets
from lecture_lib.support.arrays import Array

DRAW = 0.2  # Decibels. About one step of JPEG's quality, so a smaller lead means little.


@dataclass(frozen=True, eq=False)
class Score:
    """One image at one setting."""

    setting: Any
    n_bytes: int  # What encode returned, plus the data that decode carries.
    psnr: float
    jpeg_psnr: float  # The mark to beat: see `jpeg_psnr_at`.
    decoded: Pixels

    @property
    def bits_per_pixel(self) -> float:
        return 8 * self.n_bytes / self.decoded.size

    @property
    def lead(self) -> float:
        """Decibels above JPEG."""
        return 0.0 if self.psnr == self.jpeg_psnr else self.psnr - self.jpeg_psnr

    @property
    def winner(self) -> str:
        if math.isnan(self.lead):
            return "no JPEG of this size"
        return "a draw" if abs(self.lead) < DRAW else "this codec" if self.lead > 0 else "JPEG"


@dataclass(frozen=True, eq=False, repr=False)
class Report:
    """By the name of each image: its scores, its pixels, and JPEG's rows of (bytes, PSNR)."""

    scores: dict[str, list[Score]]
    images: dict[str, Pixels]
    jpeg: dict[str, Array]
    carried: int  # Bytes of data in the decoder, already added to every size.

    def __repr__(self) -> str:
        lines = [
            f"{name}{'' if score.setting is None else f', setting {score.setting}'}: "
            f"{score.n_bytes:,} bytes, {score.bits_per_pixel:.2f} bits a pixel, "
            f"{score.psnr:.2f} dB"
            + ("" if math.isnan(score.lead) else f" ({score.lead:+.2f} on JPEG)")
            + f". Winner: {score.winner}"
            for name, scores in self.scores.items()
            for score in scores
        ]
        if self.carried:
            lines.append(f"Each size includes {self.carried:,} bytes of data that decode carries.")
        return "\n".join(lines)


def referee(
    encode: Callable[..., bytes],
    decode: Callable[[bytes], ArrayLike],
    images: Mapping[str, ArrayLike] | None = None,
    *,
    settings: Iterable[Any] | None = None,
) -> Report:
    """Score `encode(image)`, or `encode(image, setting)` at each setting, on each named image.

    `decode` is copied before any encoding, and the copy runs in a fresh Python. Arrays, bytes and
    numbers that it takes from variables outside itself are added to every size. Code, text and
    imported modules are free, so a table hidden in those goes uncounted.
    """
    originals = _named_images(images)
    extras = [()] if settings is None else [(setting,) for setting in settings]
    if not extras or not callable(encode) or not callable(decode):
        raise ValueError("Pass the functions encode and decode themselves, and at least 1 setting.")
    frozen, carried = freeze(decode)

    trials = [(name, extra) for name in originals for extra in extras]
    files, seen_here = [], []
    for name, extra in trials:
        files.append(_as_file(encode(originals[name].copy(), *extra)))
        seen_here.append(_as_decoded(decode(files[-1]), originals[name]))
    with ThreadPoolExecutor(1) as thread:  # JPEG has its turn while the fresh Python starts.
        curves = thread.map(jpeg_curve, originals.values())
        received = decode_elsewhere(frozen, files)
    jpeg = dict(zip(originals, curves, strict=True))

    scores: dict[str, list[Score]] = {name: [] for name in originals}
    for (name, extra), file, here, there in zip(trials, files, seen_here, received, strict=True):
        if there.shape != here.shape or not np.allclose(there.clip(0, 255), here, rtol=0, atol=1):
            raise ValueError(
                f"In a fresh Python, decode gave a different picture of {name!r}.\n{REMEDY} "
                "If it draws random numbers, fix their seed."
            )
        decoded, size = to_pixels(there.astype(float)), len(file) + carried
        quality = psnr(originals[name], decoded)
        rival = jpeg_psnr_at(jpeg[name], size, quality)
        scores[name].append(Score(extra[0] if extra else None, size, quality, rival, decoded))
    return Report(scores, originals, jpeg, carried)


def _named_images(images: Mapping[str, ArrayLike] | None) -> dict[str, Pixels]:
    if images is None:
        return {"camera": datasets.camera(), "cat": datasets.cat()}
    if not isinstance(images, Mapping) or not images:
        raise ValueError('images must give each image a name, as in {"mine": image}.')
    return {name: as_pixels(image, f"The image {name!r}") for name, image in images.items()}


def _as_file(result: Any) -> bytes:
    if not isinstance(result, bytes | bytearray):
        raise ValueError(
            f"encode returned {type(result).__name__}, but only bytes can be counted. "
            "Return compression.pack(array, ...)."
        )
    return bytes(memoryview(result))  # The bytes alone, without anything attached to them.


def _as_decoded(result: ArrayLike, original: Pixels) -> Pixels:
    if np.shape(result) != original.shape:
        raise ValueError(
            f"decode returned shape {np.shape(result)} for an image of shape {original.shape}. "
            "Return the whole image, and put its height and width into the bytes."
        )
    return to_pixels(as_picture(result, "What decode returned"))
