"""Reading a path that a player has typed. `board.js` does the same in the browser."""

import re

from warroom.engine.text import tidy
from warroom.kit.board import Graph


def typed_path(chart: Graph, start: str, text: str) -> list[str]:
    """Reads the places entered from their numbers or names, with anything between them.

    A word that names nothing is kept, to be refused by name.
    """
    names = [(_words(place.name), place.id) for place in chart.places]
    # A name that is all digits must not hide the place with that number.
    names = [(name, place) for name, place in names if not all(word.isdigit() for word in name)]
    words = _words(text)
    path = [start]
    position = 0
    while position < len(words):
        word = words[position]
        fitting = [(name, place) for name, place in names if words[position : position + len(name)] == name]
        if fitting:
            # Of "Terra" and "Terra Nova", or two of one name, the one within a step is meant, or else the longer.
            near = (path[-1], *chart.neighbours.get(path[-1], ()))
            name, place = max(fitting, key=lambda each: (each[1] in near, len(each[0])))
            position += len(name)
        else:
            place = path[-1] if word == "to" else word.lstrip("0") or word
            position += 1
        # "Vorax (17)" names one place twice, and nothing can step to where it is.
        if place != path[-1]:
            path.append(place)
    return path[1:]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", tidy(text).lower())
