import numpy as np
import pytest
from PIL import ExifTags, Image

import lecture_lib as ll


def scene(width=120, height=80):
    """Dark at the top left, and brighter to the right and downwards."""
    y, x = np.mgrid[:height, :width] + 0.5
    return 0.6 * x / width + 0.3 * y / height


def picture(*size):
    return Image.fromarray(np.uint8(np.round(255 * scene(*size))))


def test_one_scene_saved_in_many_ways(tmp_path):
    picture().save(tmp_path / "1.png")
    picture(1200, 800).convert("RGB").save(tmp_path / "2.JPG", quality=95)
    picture(60, 40).save(tmp_path / "3.bmp")
    picture().convert("P").save(tmp_path / "4.gif")
    Image.fromarray(np.uint16(65535 * scene())).save(tmp_path / "5.tif")
    Image.fromarray(np.uint16(65535 * scene())).save(tmp_path / "6.png")
    ink = np.zeros((80, 120, 4), np.uint8)
    ink[..., 3] = 255 - np.array(picture())
    Image.fromarray(ink).save(tmp_path / "7.png")
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    for name in ("10.jpg", "11.tif"):
        picture().transpose(Image.Transpose.ROTATE_90).save(tmp_path / name, exif=exif)
    for stray in ("notes.txt", "Thumbs.db", "._1.png", "clip.mov"):
        (tmp_path / stray).write_bytes(b"not a picture")

    data = ll.read_images(tmp_path, size=30)
    assert [name.split(".")[0] for name in data.row_names] == [
        "1",
        "2",
        "3",
        "4",
        "5",
        "6",
        "7",
        "10",
        "11",
    ]
    assert data.image_shape == (20, 30)
    assert abs(data.images - scene(30, 20)).max() < 0.01
    assert "notes.txt" in data.description and "Cropped" not in data.description
    assert not data.labels


def test_subfolders_are_classes_and_an_odd_shape_is_cropped(tmp_path):
    for name, size in {"cup/a.png": (30, 20), "mug/a.png": (30, 20), "mug/b.png": (60, 20)}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        picture(*size).save(tmp_path / name)
    data = ll.read_images(tmp_path)
    assert data.labels["folder"].tolist() == ["cup", "mug", "mug"]
    np.testing.assert_allclose(data.images[2], scene(60, 20)[:, 15:45], atol=1 / 255)
    assert "Cropped to the shape of the others: mug/b.png" in data.description


def test_refusals(tmp_path):
    with pytest.raises(FileNotFoundError, match="no folder"):
        ll.read_images(tmp_path / "lost")
    with pytest.raises(ValueError, match="no pictures"):
        ll.read_images(tmp_path)
    for i in range(3):
        picture().save(tmp_path / f"{i}.png")
    with pytest.raises(ValueError, match="more than 2 pictures"):
        ll.read_images(tmp_path, size=2000)
    (tmp_path / "IMG_1.HEIC").write_bytes(b"\0\0\0\x18ftypheic")
    with pytest.raises(ValueError, match="IMG_1.HEIC.*JPEG"):
        ll.read_images(tmp_path)


def test_a_picture_that_has_no_grey_form_is_named(tmp_path):
    Image.new("LAB", (8, 8)).save(tmp_path / "scan.tif")
    with pytest.raises(ValueError, match="scan.tif.*Export it as JPEG"):
        ll.read_images(tmp_path)
