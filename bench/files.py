"""Times reading a roster against lxml's parse of the same bytes. Run: .venv/bin/python -m bench.files"""

from random import Random
from statistics import median
from time import perf_counter

from lxml import etree

from warroom.formats.summary import read

ROUNDS = 30


def selection(random, type, inside=""):
    """Writes a selection as a builder does: mostly ids, rules and profiles."""

    def new_id():
        return "-".join(random.randbytes(2).hex() for _ in range(4))

    figures = "".join(
        f'<characteristic name="{name}" typeId="{new_id()}">{random.randint(1, 12)}</characteristic>\n'
        for name in random.sample(("Range", "Type", "S", "AP", "D", "M", "W", "Ld", "Save"), 6)
    )
    rule = f'<rule id="{new_id()}" name="Rule"><description>{"Words. " * random.randint(5, 60)}</description></rule>'
    rules = random.choice(("", rule))
    return f"""<selection id="{new_id()}" name="Thing {new_id()}" entryId="{new_id()}::{new_id()}"
    number="{random.randint(1, 5)}"
    type="{type}"><rules>{rules}</rules><profiles><profile id="{new_id()}" name="Thing"
    typeName="{type}"><characteristics>{figures}</characteristics></profile></profiles><selections>{inside}</selections>
    <costs><cost name=" PL" typeId="{new_id()}" value="1.0"/><cost name="CP" typeId="{new_id()}" value="0.0"/>
    <cost name="pts" typeId="points" value="{random.randint(0, 30)}.0"/></costs>
    <categories><category id="{new_id()}" name="Troops" primary="true"/></categories></selection>"""


def roster(size):
    random = Random()
    units = ""
    while len(units) < size:
        models = (selection(random, "model", selection(random, "upgrade") * 3) for _ in range(random.randint(1, 3)))
        units += selection(random, "unit", "".join(models))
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
