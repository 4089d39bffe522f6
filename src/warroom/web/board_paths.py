"""SVG paths for the links between a board's places."""

from warroom.kit.board import Graph, Place


def routes_path(graph: Graph) -> str:
    """Draws every route as a straight line."""
    ends = [(graph.by_id[one], graph.by_id[other]) for one, other in graph.routes]
    return "".join(f"M{start.x} {start.y} {end.x} {end.y}" for start, end in ends)


def curve_to(start: Place, end: Place) -> str:
    """Draws a curve that bows to one side by a sixth of its length, so that it hides no straight route."""
    bend_x = (3 * (start.x + end.x) + end.y - start.y) // 6
    bend_y = (3 * (start.y + end.y) + start.x - end.x) // 6
    return f"M{start.x} {start.y}Q{bend_x} {bend_y} {end.x} {end.y}"
