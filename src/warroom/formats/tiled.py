"""Reads maps from Tiled, as TMX or JSON, onto one of our grids so that every cell keeps its neighbours."""

import base64
import io
import struct
import zlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import zstandard

from warroom.engine.refusal import Refusal
from warroom.engine.text import quoted, tidy
from warroom.formats.allowance import Allowance
from warroom.formats.documents import Sector, TileMap

LONGEST_SIDE = 99
_MOST_CELLS = 1_000_000
# A cell is far smaller than a tag, once read.
_CELLS_TO_A_PART = 4
_LARGEST_ZSTD_WINDOW = 2**23
# The top four bits of a cell say how its tile is flipped and turned.
_TILE_BITS = 0x0FFF_FFFF
# With this window size, zlib takes either its own header or gzip's.
_ZLIB_OR_GZIP = 47
_SIGNS_OF_DAMAGE = (
    ValueError,
    TypeError,
    KeyError,
    AttributeError,
    OverflowError,
    struct.error,
    zlib.error,
    zstandard.ZstdError,
)


# The number of the tile at each (x, y).
_Tiles = dict[tuple[int, int], int]


class _Patch(NamedTuple):
    """A rectangle of a layer."""

    # The attributes that have its x, y, width and height.
    bounds: Mapping[str, Any]
    # The attributes that have its encoding and compression.
    format: Mapping[str, Any]
    data: Any


class _TileName(NamedTuple):
    """A tile of a tileset, with its attributes as the file has them."""

    first_id: Any
    offset: Any
    name: Any


def read_xml(root: Any, allowance: Allowance) -> TileMap:
    names = (
        _TileName(tileset.get("firstgid"), tile.get("id"), tile.get("type") or tile.get("class"))
        for tileset in root.iterfind("tileset")
        for tile in tileset.iterfind("tile")
    )
    return _read(root.attrib, _xml_patches(root), names, allowance)


def _xml_patches(root: Any) -> Iterator[_Patch]:
    for data in root.xpath(".//layer[not(ancestor-or-self::*[@visible='0'])]/data"):
        for chunk in data.findall("chunk") or [data]:
            bounds = data.getparent().attrib if chunk is data else chunk.attrib
            if data.get("encoding"):
                yield _Patch(bounds, data.attrib, chunk.text or "")
            else:
                yield _Patch(bounds, data.attrib, [tile.get("gid", 0) for tile in chunk])


def read_json(fields: dict[str, Any], allowance: Allowance) -> TileMap:
    return _read(fields, _json_patches(fields["layers"]), _json_tile_names(fields), allowance)


def _json_patches(layers: list[Any]) -> Iterator[_Patch]:
    for layer in layers:
        if not layer.get("visible", True):
            continue
        yield from _json_patches(layer.get("layers", []))
        for chunk in layer.get("chunks", [layer]):
            if "data" in chunk:
                yield _Patch(chunk, layer, chunk["data"])


def _json_tile_names(fields: dict[str, Any]) -> Iterator[_TileName]:
    for tileset in fields.get("tilesets", []):
        for tile in tileset.get("tiles", []):
            if isinstance(tile, dict):
                yield _TileName(tileset["firstgid"], tile["id"], tile.get("type") or tile.get("class"))


def _read(
    header: Mapping[str, Any], patches: Iterable[_Patch], names: Iterable[_TileName], allowance: Allowance
) -> TileMap:
    orientation = header.get("orientation")
    if orientation not in ("hexagonal", "orthogonal", "isometric"):
        raise Refusal(f"That map is {quoted(orientation)}. Warroom reads hexagonal, orthogonal and isometric ones.")
    try:
        tiles, has_overlaps = _top_tiles(patches, allowance)
        names_by_tile = {int(each.first_id) + int(each.offset): tidy(each.name[:100]) for each in names if each.name}
    except _SIGNS_OF_DAMAGE:
        raise Refusal("A layer of that map is damaged, or does not have as many cells as it says.") from None
    if not tiles:
        raise Refusal("That map has no tiles on a visible layer.")
    tile_map = _on_our_grid(header, tiles, names_by_tile)
    if has_overlaps:
        tile_map.notes.append("Where its layers overlap, the top one was taken. Hide a layer to leave it out.")
    return tile_map


def _top_tiles(patches: Iterable[_Patch], allowance: Allowance) -> tuple[_Tiles, bool]:
    """Finds the top tile of each cell, and whether any tile covers another."""
    tiles: _Tiles = {}
    has_overlaps = False
    cells_read = 0
    for patch in patches:
        left, top, width, height = (int(patch.bounds.get(name, 0)) for name in ("x", "y", "width", "height"))
        area = width * height
        cells_read += abs(area)
        if cells_read > _MOST_CELLS:
            raise Refusal(f"That map has more than {_MOST_CELLS:,} cells in its layers.")
        allowance.take_parts(abs(area) // _CELLS_TO_A_PART)
        for index, cell in zip(range(area), _decoded_cells(patch, area), strict=True):
            tile = int(cell) & _TILE_BITS
            if not tile:
                continue
            place = (left + index % width, top + index // width)
            if place in tiles:
                has_overlaps = True
            tiles[place] = tile
            if len(tiles) > LONGEST_SIDE**2:
                raise Refusal(f"That map has more tiles than {LONGEST_SIDE} by {LONGEST_SIDE}, which is too large.")
    return tiles, has_overlaps


def _decoded_cells(patch: _Patch, area: int) -> Iterable[Any]:
    if isinstance(patch.data, list):
        return patch.data
    if patch.format.get("encoding") == "csv":
        return str(patch.data).split(",", area)
    data = base64.b64decode(patch.data)
    # A cell is four bytes. One byte more is enough to show that there are too many.
    most_bytes = 4 * area + 1
    compression = patch.format.get("compression")
    if compression == "zstd":
        decompressor = zstandard.ZstdDecompressor(max_window_size=_LARGEST_ZSTD_WINDOW)
        data = decompressor.stream_reader(io.BytesIO(data)).read(most_bytes)
    elif compression:
        data = zlib.decompressobj(_ZLIB_OR_GZIP).decompress(data, most_bytes)
    return struct.unpack(f"<{area}I", data)


def _on_our_grid(header: Mapping[str, Any], tiles: _Tiles, names: dict[int, str]) -> TileMap:
    is_hex = header.get("orientation") == "hexagonal"
    notes = []
    if is_hex and header.get("staggeraxis") != "x":
        # Our hexes have flat tops. A quarter turn keeps each row's parity, and makes a shift right a shift down.
        tiles = {(-y, x): tile for (x, y), tile in tiles.items()}
        notes.append("Its hexes have pointed tops, so it was turned a quarter clockwise.")
    left = min(x for x, _ in tiles)
    top = min(y for _, y in tiles)
    parity_of_low_columns = 0 if header.get("staggerindex") == "even" else 1
    if is_hex and left % 2 == parity_of_low_columns:
        # Our first column is a high one, so an empty one goes before this.
        left -= 1
    columns = max(x for x, _ in tiles) - left + 1
    rows = max(y for _, y in tiles) - top + 1
    if max(columns, rows) > LONGEST_SIDE:
        raise Refusal(f"That map is {columns:,} by {rows:,}, which is too large.")
    return TileMap(
        sectors=[Sector(f"{x - left + 1:02}{y - top + 1:02}", tile) for (x, y), tile in sorted(tiles.items())],
        shape="hex" if is_hex else "square",
        columns=max(2, columns),
        rows=max(2, rows),
        tile_names={tile: names[tile] for tile in set(tiles.values()) & names.keys()},
        notes=notes,
    )
