from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from docs import screenshot


def test_its_script_still_runs(tmp_path):
    # It starts its own Playwright, and a thread can have only one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(screenshot.remake, tmp_path / "phones.png").result()
    with Image.open(tmp_path / "phones.png") as picture:
        assert len(picture.getcolors(2**24)) > 1000
