from PIL import Image

from docs import screenshot


def test_its_script_still_runs(tmp_path):
    screenshot.remake(tmp_path / "phones.png")
    with Image.open(tmp_path / "phones.png") as picture:
        assert len(picture.getcolors(2**24)) > 1000
