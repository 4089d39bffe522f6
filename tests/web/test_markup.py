import re
from importlib.resources import files

from warroom.web.markup import emblem_classes


def test_20_players_can_be_told_apart_without_colour_and_48_with_it():
    styles = files("warroom.web").joinpath("static/parts.css").read_text()
    outlines = dict(re.findall(r"\.e\.(s\d+) \{ clip-path: (.+) \}", styles))
    assert len({outlines[emblem_classes(number).split()[1]] for number in range(20)}) == 20
    assert len({emblem_classes(number) for number in range(48)}) == 48
