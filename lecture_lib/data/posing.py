"""Pictures of the head or the hand in given poses, from 0 (black) to 1 (white)."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.transform import Rotation

from lecture_lib.data.rasteriser import Floats, lambert, rasterise, vertex_normals
from lecture_lib.data.shipped import read_arrays
from lecture_lib.support.arguments import check_between, check_size

MAX_SIZE = 1024

HEAD_REACH, HAND_REACH = 12.5, 11.5  # cm from the middle of the picture to its edge
HAND_CENTRE = (0.0, 8.0, 0.0)  # the mesh's origin is the wrist

# Each joint's bend in degrees, from the knuckle out: (in the open hand, in the fist).
FINGER_BENDS = [(-12, 68), (-8, 85), (0, 50)]
THUMB_BENDS = [(-15, 18), (-10, 40), (-5, 50)]


@cache
def _mesh(name: str) -> dict[str, NDArray[Any]]:
    mesh = read_arrays(f"{name}_mesh.npz")
    mesh["vertices"] = np.array(mesh["vertices"].T, dtype=float, order="C")
    mesh["triangles"] = np.array(mesh["triangles"].T, dtype=np.intp, order="C")
    mesh["normals"] = vertex_normals(mesh["vertices"], mesh["triangles"])
    return mesh


def _check_size(size: int) -> None:
    check_between("size", size, 1, MAX_SIZE)
    check_size("size", size)


def _towards_light(azimuth: ArrayLike, elevation: float = 20.0) -> Floats:
    right, up = np.broadcast_arrays(np.radians(azimuth), np.radians(elevation))
    return np.transpose([np.sin(right) * np.cos(up), np.sin(up), np.cos(right) * np.cos(up)])


def render_face(
    yaw: float = 0.0, pitch: float = 0.0, light: float = 0.0, *, size: int = 64
) -> Floats:
    """The head, turned `yaw` degrees to the picture's right and tilted `pitch` degrees up.

    The lamp stands `light` degrees to the right of the camera, and does not turn with the head.
    """
    for name, angle in (("yaw", yaw), ("pitch", pitch), ("light", light)):
        check_between(name, angle, -360, 360)
    _check_size(size)
    return render_faces([yaw], pitch, light, size=size)[0]


def render_hand(extension: float = 1.0, wrist: float = 0.0, *, size: int = 64) -> Floats:
    """The hand, from a fist (`extension` 0) to open (1), its palm turned `wrist` degrees right."""
    check_between("extension", extension, 0, 1)
    check_between("wrist", wrist, -360, 360)
    _check_size(size)
    return render_hands(np.array([extension]), np.array([wrist]), size=size)[0]


def render_faces(
    yaw: ArrayLike, pitch: ArrayLike = 0, light: ArrayLike = 0, *, size: int
) -> Floats:
    """`render_face` for a list of poses."""
    head, (yaw, pitch, light) = _mesh("head"), np.broadcast_arrays(yaw, pitch, light)
    turn = Rotation.from_euler("xy", np.column_stack([-pitch, yaw]), degrees=True).as_matrix()
    # Turning the lamp backwards is cheaper than turning every normal forwards.
    brightness = lambert(head["normals"], np.einsum("pij,pi->pj", turn, _towards_light(light)))
    return rasterise(turn @ head["vertices"] / HEAD_REACH, head["triangles"], brightness, size)


def render_hands(extension: Floats, wrist: Floats, *, size: int) -> Floats:
    """`render_hand` for a list of poses."""
    hand = _mesh("hand")
    turn = Rotation.from_euler("y", wrist[:, None], degrees=True).as_matrix()
    vertices = turn @ _bend_fingers(hand, extension) - np.reshape(HAND_CENTRE, (3, 1))
    brightness = lambert(vertex_normals(vertices, hand["triangles"]), _towards_light(-20))
    return rasterise(vertices / HAND_REACH, hand["triangles"], brightness, size)


def _bend_fingers(hand: dict[str, NDArray[Any]], extension: Floats) -> Floats:
    """Turn each bone about its joint; a vertex goes to the weighted mean of its bones' moves."""
    # The bones are the forearm, the palm, and then three for the thumb and for each finger.
    bends = np.array([(0, 0)] * 2 + THUMB_BENDS + FINGER_BENDS * 4) @ [extension, 1 - extension]
    about = (hand["bend_axes"][:, None] * bends[..., None]).reshape(-1, 3)
    turns = Rotation.from_rotvec(about, degrees=True).as_matrix().reshape(*bends.shape, 3, 3)
    moves = np.tile(np.eye(4), (*bends.shape, 1, 1))  # bone × pose × 4 × 4
    moves[..., :3, :3] = turns
    moves[..., :3, 3] = hand["joints"][:, None] - np.einsum("bpij,bj->bpi", turns, hand["joints"])
    for bone, parent in enumerate(hand["parents"][1:], start=1):
        moves[bone] = moves[parent] @ moves[bone]
    blended = np.moveaxis(moves[..., :3, :], 0, -1) @ hand["weights"].T
    return (blended[:, :, :3] * hand["vertices"]).sum(axis=2) + blended[:, :, 3]
