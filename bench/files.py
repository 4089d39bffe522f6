"""Times reading a roster against lxml's parse of the same bytes. Run: .venv/bin/python -m bench.files"""

import random
from statistics import median
from time import perf_counter

from lxml import etree

from warroom.formats.summary import read

ROUNDS = 30


def selection(chance, type, inside=""):
    """As a builder writes one: mostly ids, rules and profiles."""

    def id():
        return "-".join(chance.randbytes(2).hex() for _ in range(4))

    figures = "".join(
        f'<characteristic name="{name}" typeId="{id()}">{chance.randint(1, 12)}</characteristic>\n'
        for name in chance.sample(("Range", "Type", "S", "AP", "D", "M", "W", "Ld", "Save"), 6)
    )
    rule = f'<rule id="{id()}" name="Rule"><description>{"Words. " * chance.randint(5, 60)}</description></rule>'
    return f"""<selection id="{id()}" name="Thing {id()}" entryId="{id()}::{id()}" number="{chance.randint(1, 5)}"
    type="{type}"><rules>{rule * chance.randint(0, 1)}</rules><profiles><profile id="{id()}" name="Thing"
    typeName="{type}"><characteristics>{figures}</characteristics></profile></profiles><selections>{inside}</selections>
    <costs><cost name=" PL" typeId="{id()}" value="1.0"/><cost name="CP" typeId="{id()}" value="0.0"/>
    <cost name="pts" typeId="points" value="{chance.randint(0, 30)}.0"/></costs>
    <categories><category id="{id()}" name="Troops" primary="true"/></categories></selection>"""


def roster(size):
    chance, units = random.Random(), ""
    while len(units) < size:
        models = (selection(chance, "model", selection(chance, "upgrade") * 3) for _ in range(chance.randint(1, 3)))
        units += selection(chance, "unit", "".join(models))
    return f"""<roster xmlns="http://www.battlescribe.net/schema/rosterSchema" name="Army" battleScribeVersion="2.03">
    <forces><force name="All"><selections>{units}</selections></force></forces></roster>""".encode()


def seconds(work, data):
    started = perf_counter()
    work(data)
    return perf_counter() - started


if __name__ == "__main__":
    for size in (100_000, 1_000_000, 5_000_000):
        data = roster(size)
        pairs = [(seconds(read, data), seconds(etree.fromstring, data)) for _ in range(ROUNDS)]
        ours, theirs = map(median, zip(*pairs, strict=True))
        print(f"{len(data) / 1e6:.1f} MB: {ours * 1000:.0f} ms, {ours / theirs:.1f} times lxml alone.")
