"""Sets of rendered pictures, each labelled with the pose that made it."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

import numpy as np
import scipy  # loads ndimage only on first use

from lecture_lib.data.dataset import Dataset
from lecture_lib.data.posing import render_face, render_faces, render_hands
from lecture_lib.data.rasteriser import Floats
from lecture_lib.support.arguments import check_between, check_size

SIZE = 64
SCENE_SIZE, SMALL_FACE_SIZE = 48, 24
BATCH = 6  # poses drawn at once: enough work between numpy's calls for two threads to gain


@lru_cache(maxsize=4)
def _render_all(render: Callable[..., Floats], poses: tuple[tuple[float, ...], ...]) -> Floats:
    batches = np.split(np.array(poses), range(BATCH, len(poses), BATCH))
    with ThreadPoolExecutor(2) as threads:
        return np.concatenate(list(threads.map(lambda batch: render(*batch.T, size=SIZE), batches)))


def _posed(render: Callable[..., Floats], poses: Mapping[str, Floats], description: str) -> Dataset:
    pictures = _render_all(render, tuple(zip(*poses.values(), strict=True)))
    # from_array copies, so nothing that a caller does to X can reach the cache.
    return Dataset.from_array(pictures, labels=poses, description=description)


def faces(
    n: int = 698, *, yaw: float = 45.0, pitch: float = 20.0, light: float = 40.0, seed: int = 0
) -> Dataset:
    """64 × 64 renders of one head, at angles drawn evenly from ±yaw, ±pitch and ±light degrees."""
    check_size("n", n, SIZE**2)
    limits = {"yaw": yaw, "pitch": pitch, "light": light}
    for name, limit in limits.items():
        check_between(name, limit, 0, 180)
    angles = np.random.default_rng(seed).uniform(-1, 1, (n, 3)) * [yaw, pitch, light]
    poses = dict(zip(limits, angles.T, strict=True))
    return _posed(render_faces, poses, "Renders of one head in many poses and lights.")


def hands(n: int = 700, *, wrist: float = 60.0, seed: int = 0) -> Dataset:
    """64 × 64 renders of one hand, from a fist to open, turned by up to ±wrist degrees."""
    check_size("n", n, SIZE**2)
    check_between("wrist", wrist, 0, 180)
    extension, turn = np.random.default_rng(seed).uniform([0, -wrist], [1, wrist], (n, 2)).T
    poses = {"extension": extension, "wrist": turn}
    return _posed(render_hands, poses, "Renders of one hand as it opens and turns.")


def turning_head(n: int = 120) -> Dataset:
    """64 × 64 renders of the head at n equal steps round a full circle, starting face on."""
    check_size("n", n, SIZE**2)
    poses = {"yaw": np.linspace(0, 360, n, endpoint=False)}
    return _posed(render_faces, poses, "Renders of one head as it turns full circle.")


def moving_face(n: int = 900, *, noise: float = 0.25, seed: int = 0) -> Dataset:
    """48 × 48 pictures of a small face at random places on a grainy ground.

    The labels x and y are the face's centre, in pixels from the bottom left corner. The ground
    is drawn afresh for each picture, evenly between 0 and `noise`.
    """
    check_size("n", n, SCENE_SIZE**2)
    check_between("noise", noise, 0, 1)
    rng = np.random.default_rng(seed)
    room = SCENE_SIZE - SMALL_FACE_SIZE
    offsets = rng.uniform(0, room, (n, 2))
    face = np.pad(render_face(size=SMALL_FACE_SIZE), (0, room))
    pictures = noise * rng.random((n, SCENE_SIZE, SCENE_SIZE))
    for picture, offset in zip(pictures, offsets, strict=True):
        moved = scipy.ndimage.shift(face, offset, order=1, mode="grid-constant")
        np.copyto(picture, moved, where=moved > 0)
    down, right = (offsets + SMALL_FACE_SIZE / 2).T
    return Dataset.from_array(
        pictures,
        labels={"x": right, "y": SCENE_SIZE - down},
        description="A small rendered face at many places on a grainy ground.",
    )
