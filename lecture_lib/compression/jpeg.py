"""The opponent: Pillow's JPEG, with its code tables fitted to each image."""

import io
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from lecture_lib.compression.images import Pixels, as_pixels, psnr
from lecture_lib.support.arguments import check_count
from lecture_lib.support.arrays import Array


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
    sizes, scores = np.unique(_trials(as_pixels(image).tobytes(), np.shape(image)), axis=0).T
    return np.column_stack([sizes, np.maximum.accumulate(scores)])


def jpeg_nearest(image: ArrayLike, n_bytes: int) -> bytes:
    """The JPEG file whose size is closest to this."""
    sizes, _ = _trials(as_pixels(image).tobytes(), np.shape(image)).T
    return jpeg_encode(image, 1 + int(np.abs(sizes - n_bytes).argmin()))


def jpeg_psnr_at(curve: Array, n_bytes: int, psnr: float) -> float:
    """The PSNR that a file must beat: JPEG's at the same size, or at the nearer end of its curve.

    NaN if the file is smaller but worse than every JPEG, or larger but better.
    """
    sizes, scores = curve.T
    if (n_bytes < sizes[0] and psnr < scores[0]) or (n_bytes > sizes[-1] and psnr > scores[-1]):
        return np.nan
    return float(np.interp(n_bytes, sizes, scores))


@lru_cache(maxsize=4)  # The referee meets the same few images again and again.
def _trials(pixels: bytes, shape: tuple[int, int]) -> Array:
    """(bytes, PSNR) at every quality: a picture that was once a JPEG has a sharp peak at one."""
    image = np.frombuffer(pixels, np.uint8).reshape(shape)
    files, exact = (jpeg_encode(image, quality) for quality in range(1, 101)), image.astype(float)
    return np.array([(len(file), psnr(exact, jpeg_decode(file))) for file in files])
