"""The opponent: Pillow's JPEG, with its code tables fitted to each image."""

import io
from bisect import bisect_left
from functools import cache, lru_cache, partial

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from lecture_lib.compression.images import Pixels, as_pixels, psnr
from lecture_lib.support.arrays import Array
from lecture_lib.support.checks import check_count

QUALITIES = (1, 3, 4, 5, 7, 10, 15, 20, 30, 40, 50, 60, 70, 75, 80, 85, 90, 93, 95, 98, 100)


def jpeg_encode(image: ArrayLike, quality: int = 75) -> bytes:
    """A whole JPEG file, header and all."""
    quality = check_count("quality", quality, 100, "it is a percentage")
    file = io.BytesIO()
    Image.fromarray(as_pixels(image)).save(file, "jpeg", quality=quality, optimize=True)
    return file.getvalue()


def jpeg_decode(data: bytes) -> Pixels:
    """The image in a JPEG file, in grey."""
    return np.array(Image.open(io.BytesIO(data)).convert("L"))


def jpeg_curve(image: ArrayLike) -> Array:
    """Rows of (bytes, the best PSNR that JPEG reaches within them), by rising size."""
    pixels = as_pixels(image)
    return _measure_curve(pixels.tobytes(), pixels.shape).copy()


@lru_cache(maxsize=4)  # The referee meets the same few images again and again.
def _measure_curve(pixels: bytes, shape: tuple[int, int]) -> Array:
    image = np.frombuffer(pixels, np.uint8).reshape(shape)
    files = sorted((jpeg_encode(image, quality) for quality in QUALITIES), key=len)
    scores = [psnr(image, jpeg_decode(file)) for file in files]
    return np.column_stack([[len(file) for file in files], np.maximum.accumulate(scores)])


def jpeg_psnr_at(curve: Array, n_bytes: int) -> float:
    """JPEG's PSNR at this size, read off its curve. NaN if it makes no file so small or large."""
    sizes, scores = curve.T
    return float(np.interp(np.log(max(n_bytes, 1)), np.log(sizes), scores, np.nan, np.nan))


def jpeg_nearest(image: ArrayLike, n_bytes: int) -> bytes:
    """The JPEG file whose size is closest to this."""
    files = cache(partial(jpeg_encode, image))
    above = 1 + bisect_left(range(1, 100), n_bytes, key=lambda quality: len(files(quality)))
    return min(files(max(above - 1, 1)), files(above), key=lambda file: abs(len(file) - n_bytes))
