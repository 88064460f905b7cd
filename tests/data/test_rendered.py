import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import ndimage
from scipy.spatial import ConvexHull
from sklearn.linear_model import LinearRegression
from sklearn.manifold import Isomap, LocallyLinearEmbedding

from lecture_lib import datasets
from lecture_lib.data.rasteriser import AMBIENT, lambert, rasterise, vertex_normals

SQUARE = np.array([[-2.0, 2, 2, -2], [-2, -2, 2, 2], [0, 0, 0, 0]])
HALVES = np.array([[0, 1, 2], [0, 2, 3]]).T


def picture_of(vertices, triangles, brightness, size):
    return rasterise(vertices[None], triangles, brightness[None], size)[0]


def test_a_square_fills_the_picture_with_no_seam_and_is_hidden_from_behind():
    ramp = picture_of(SQUARE, HALVES, SQUARE[0] + 3 * SQUARE[1], 4)
    centres = np.array([-0.75, -0.25, 0.25, 0.75])
    assert_allclose(ramp, centres - 3 * centres[:, None], atol=1e-5)
    assert not picture_of(SQUARE, HALVES[::-1], np.ones(4), 4).any()


@pytest.mark.parametrize("depth, seen", [(1, 0.25), (-1, 1)])
def test_the_nearer_surface_wins(depth, seen):
    vertices = np.hstack([SQUARE, SQUARE + [[0], [0], [depth]]])
    picture = picture_of(vertices, np.hstack([HALVES, HALVES + 4]), np.repeat([1, 0.25], 4), 4)
    assert_allclose(picture, seen)


def test_a_ball_is_shaded_by_lamberts_law():
    points = datasets.sphere(3000).X
    triangles = ConvexHull(points).simplices
    inside_out = np.linalg.det(points[triangles]) < 0
    triangles[inside_out] = triangles[inside_out, ::-1]
    brightness = lambert(vertex_normals(points.T, triangles.T), np.array([0, 0, 1.0]))
    picture = picture_of(points.T, triangles.T, brightness, 40)
    radius = np.hypot(*(np.indices((40, 40)) - 19.5)) / 20
    expected = AMBIENT + (1 - AMBIENT) * np.sqrt(1 - radius[radius < 0.9] ** 2)
    assert np.abs(picture[radius < 0.9] - expected).mean() < 0.01
    assert not picture[radius > 1.05].any()


def test_angles_mean_what_the_docs_say():
    face = datasets.render_face
    assert_allclose(face(30, 10, 20), face(-30, 10, -20)[:, ::-1], atol=0.1)
    assert face(light=40)[:, 32:].sum() > 1.3 * face(light=40)[:, :32].sum()
    # In profile, the neck is behind the middle of the head.
    assert ndimage.center_of_mass(face(90)[-5:] > 0)[1] < 30
    assert ndimage.center_of_mass(face(90, 20)[-5:] > 0)[1] > 32
    fist, opened = (datasets.render_hand(extension).any(axis=1).sum() for extension in (0, 1))
    assert fist < 0.7 * opened


@pytest.mark.parametrize(
    "make, render",
    [
        (datasets.faces, datasets.render_face),
        (datasets.hands, datasets.render_hand),
        (datasets.turning_head, datasets.render_face),
    ],
)
def test_rows_show_their_labels_whatever_an_earlier_caller_did(make, render):
    spoiled = make(14)  # more than are drawn at once
    for array in (spoiled.X, *spoiled.labels.values()):
        array[:] = 0
    data = make(14)
    assert data.X.min() == 0 and 0.8 < data.X.max() <= 1
    for i, picture in enumerate(data.images):
        assert_array_equal(picture, render(**{k: v[i] for k, v in data.labels.items()}))


def test_the_moving_face_is_where_its_labels_say():
    data = datasets.moving_face(20, noise=0)
    down, right = np.array([ndimage.center_of_mass(picture) for picture in data.images]).T
    assert_allclose(right + 0.5, data.labels["x"], atol=0.05)
    assert np.ptp(down + data.labels["y"]) < 1e-6


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize(
    "make, method",
    [
        (datasets.faces, Isomap(n_neighbors=10, n_components=3)),
        (datasets.hands, Isomap(n_neighbors=8)),
        (datasets.moving_face, LocallyLinearEmbedding(n_neighbors=12, random_state=0)),
    ],
)
def test_the_pose_can_be_recovered_from_the_pixels(make, method, seed):
    data = make(seed=seed)
    Y = method.fit_transform(data.X)
    for truth in data.labels.values():
        assert LinearRegression().fit(Y, truth).score(Y, truth) >= 0.9


@pytest.mark.parametrize(
    "make, options, message",
    [
        (datasets.faces, {"n": 10**6}, "2 GB"),
        (datasets.faces, {"yaw": -5}, "yaw"),
        (datasets.render_face, {"light": np.nan}, "light"),
        (datasets.render_face, {"size": 10**5}, "1024"),
        (datasets.render_hand, {"extension": 2}, "from 0 to 1"),
    ],
)
def test_bad_arguments_are_refused(make, options, message):
    with pytest.raises(ValueError, match=message):
        make(**options)
