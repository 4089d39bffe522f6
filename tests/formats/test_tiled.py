import base64
import gzip
import json
import struct
import zlib
from itertools import combinations, product
from math import dist

import pytest
import zstandard

from tests.formats.fixtures import tmx
from warroom.formats.summary import read
from warroom.kit.grid import Grid

CELLS = struct.pack("<6I", 1, 2, 2 | 0xF000_0000, 0, 1, 3)
SQUARES = {"0101": 1, "0201": 2, "0301": 2, "0202": 1, "0302": 3}


def tiles(data):
    return {each.id: each.tile for each in read(data).sectors}


@pytest.mark.parametrize(
    ("compression", "pack"),
    [("", bytes), ("zlib", zlib.compress), ("gzip", gzip.compress), ("zstd", zstandard.compress)],
)
def test_every_encoding_gives_the_same_tiles_without_their_flips(compression, pack):
    text = base64.b64encode(pack(CELLS)).decode()
    layer = {"width": 3, "height": 2, "encoding": "base64", "compression": compression, "data": text}
    assert tiles(tmx(text, encoding=f'encoding="base64" compression="{compression}"')) == SQUARES
    assert tiles(json.dumps({"orientation": "orthogonal", "layers": [{"layers": [layer]}]}).encode()) == SQUARES


def test_csv_and_one_element_a_tile_and_the_names_of_tiles():
    assert tiles(tmx("".join(f'<tile gid="{n}"/>' for n in (1, 2, 2, 0, 1, 3)), encoding="")) == tiles(tmx()) == SQUARES
    assert read(tmx()).tile_names == {2: "Deep water"}


@pytest.mark.parametrize(("axis", "index", "left", "top"), list(product("xy", ("odd", "even"), (0, -3), (0, -5, 2))))
def test_hexes_keep_their_neighbours_for_every_stagger(axis, index, left, top):
    def centre(tile):
        """Where Tiled draws it, with hexes one unit apart."""
        x = left + (tile - 1) % 4
        y = top + (tile - 1) // 4
        shift = ((x if axis == "x" else y) % 2 == (index == "odd")) / 2
        return (x * 0.866, y + shift) if axis == "x" else (x + shift, y * 0.866)

    chunk = {"x": left, "y": top, "width": 4, "height": 5, "data": list(range(1, 21))}
    header = {"orientation": "hexagonal", "staggeraxis": axis, "staggerindex": index, "layers": [{"chunks": [chunk]}]}
    found = read(json.dumps(header).encode())
    neighbours = Grid("hex", found.columns, found.rows).neighbours
    assert len(found.sectors) == 20
    for one, other in combinations(found.sectors, 2):
        assert (other.id in neighbours[one.id]) == (dist(centre(one.tile), centre(other.tile)) < 1.1)


def test_a_hidden_layer_is_left_out():
    hidden = b'<group visible="0"><layer width="1" height="1"><data encoding="csv">9</data></layer></group></map>'
    assert read(tmx().replace(b"</map>", hidden)) == read(tmx())
