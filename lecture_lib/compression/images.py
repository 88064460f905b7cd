"""Grey images: checking them, cutting them into blocks, and measuring how two differ."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecture_lib.support.arguments import check_count
from lecture_lib.support.arrays import Array
from lecture_lib.support.checks import as_points

Pixels = NDArray[np.uint8]

LONGEST_SIDE = 4096
LARGEST_BLOCK = 32


def as_picture(image: ArrayLike, name: str = "image") -> Array:
    """A finite height × width float64 array, of any brightness."""
    shape = np.shape(image)
    if len(shape) != 2 or not all(1 <= side <= LONGEST_SIDE for side in shape):
        raise ValueError(
            f"{name} must be a grey image of shape (height, width), each from 1 to {LONGEST_SIDE}, "
            f"but its shape is {shape}. Reshape or crop it; for a colour file, use "
            'np.asarray(PIL.Image.open(path).convert("L")).'
        )
    return as_points(image, name, min_rows=1)


def as_pixels(image: ArrayLike, name: str = "image") -> Pixels:
    """A copy of an image that is to be compressed, which must hold whole numbers from 0 to 255."""
    picture = as_picture(image, name)
    pixels = to_pixels(picture)
    if (wrong := pixels != picture).any():
        row, column = np.unravel_index(wrong.argmax(), wrong.shape)
        raise ValueError(
            f"{name} has {picture[row, column]:g} at row {row}, column {column}, but grey levels "
            "are whole numbers from 0 to 255. Scale and round it: from 0 to 1, use "
            "np.round(255 * image)."
        )
    return pixels


def to_pixels(picture: Array) -> Pixels:
    """The nearest grey levels that a screen can show."""
    return np.round(picture).clip(0, 255).astype(np.uint8)


def psnr(original: ArrayLike, copy: ArrayLike) -> float:
    """The peak signal-to-noise ratio in decibels, for a peak of 255. Infinite for a true copy."""
    original, copy = as_picture(original, "original"), as_picture(copy, "copy")
    if original.shape != copy.shape:
        raise ValueError(
            f"The copy has shape {copy.shape}, but the original has {original.shape}. "
            "Compare images of one size."
        )
    difference = original - copy
    error = np.vdot(difference, difference) / difference.size
    return 10 * math.log10(255**2 / error) if error else math.inf


def to_blocks(image: ArrayLike, block: int = 8) -> Array:
    """A row for each square, in reading order. Edge pixels are repeated to fill the last ones."""
    block = check_count("block", block, LARGEST_BLOCK, "a basis has block⁴ entries")
    picture = as_picture(image)
    padded = np.pad(picture, [(0, -side % block) for side in picture.shape], mode="edge")
    squares = padded.reshape(len(padded) // block, block, -1, block).swapaxes(1, 2)
    return squares.reshape(-1, block * block)


def from_blocks(X: ArrayLike, shape: tuple[int, int]) -> Array:
    """Undo `to_blocks`, for an image of this height and width."""
    X = as_points(X, min_rows=1, may_be_distances=True)
    height, width = (check_count("A side", side, LONGEST_SIDE, "it is too long") for side in shape)
    block = math.isqrt(X.shape[1])
    down, across = math.ceil(height / block), math.ceil(width / block)
    if X.shape != (down * across, block * block):
        raise ValueError(
            f"X has shape {X.shape}, which is not that of the square blocks of a {height} × "
            f"{width} image. Give one row for each block; does X need transposing?"
        )
    padded = X.reshape(down, across, block, block).swapaxes(1, 2).reshape(down * block, -1)
    return padded[:height, :width]
