"""Writes the figures as Markdown."""

from statistics import median

from bench.shared_cases import API_PAST, API_PRESENT, PAST, PRESENT
from bench.visitors import MAP, PAGE, TARGETS


def table(header, rows):
    lines = [f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *rows)]
    return "\n" + "\n".join(lines)


def _ratio(value):
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 20 else f"{value:.1f}"


def _figure(figures, name, size, what="ratio"):
    """Gives one figure of one case, or None if it was not timed at that size."""
    return getattr(figures.cases.get(size, {}).get(name), what, None)


def _growth(figures, name, larger_size, smaller_size, what="ratio"):
    larger = _figure(figures, name, larger_size, what)
    smaller = _figure(figures, name, smaller_size, what)
    return larger / smaller if larger and smaller else None


def every_case(by_title):
    """Lists the cases, worst first: those with a target by how far they miss it, and then the others."""
    rows = []
    for title, figures in by_title.items():
        for name, usual in figures.cases["usual"].items():
            order = (usual.target is None, -usual.ratio / (usual.target or 1))
            cells = (
                title,
                name,
                usual.target or "",
                _ratio(usual.ratio),
                _ratio(_figure(figures, name, "large")),
                _ratio(_growth(figures, name, "large", "usual", "bytes_unpacked")),
                _ratio(_growth(figures, name, "old", "young")),
                f"{usual.bytes_sent / 1000:,.1f}" if usual.bytes_sent else "",
            )
            rows.append((order, cells))
    rows.sort(key=lambda row: row[0])
    header = ("Ruleset", "Case", "Target", "Usual", "Large", "Its bytes, large ÷ usual", "Old ÷ young", "KB")
    return table(header, [cells for _, cells in rows])


def summary(by_title):
    """Sums the cases up, with a column for each ruleset."""
    rows = {}
    for figures in by_title.values():
        for title, target, cell in (*_speed_rows(figures), *_growth_rows(figures), *_other_rows(figures)):
            rows.setdefault(title, [title, target]).append(cell)
    return table(("Median, and worst", "Target", *by_title), rows.values())


def _spread(values, target=None):
    """Gives the median and the worst, and how many meet the target."""
    values = [value for value in values if value is not None]
    if not values:
        return ""
    text = f"{median(values):.1f}, worst {max(values):.1f}"
    if target:
        text += f"; {sum(round(value, 1) <= target for value in values)} of {len(values)} meet it"
    return text


def _speed_rows(figures):
    usual = figures.cases["usual"]
    for kind, target in TARGETS.items():
        yield kind, target, _spread([each.ratio for each in usual.values() if each.kind == kind], target)
    pages = {name: each.ratio for name, each in usual.items() if each.kind == PAGE}
    first_looks = [ratio for name, ratio in pages.items() if "first look" in name or "In play" in name]
    yield "Of those pages, a first look after a change", TARGETS[PAGE], _spread(first_looks, TARGETS[PAGE])


def _growth_rows(figures):
    with_targets = [name for name, each in figures.cases["usual"].items() if each.target]

    def growths(larger_size, smaller_size):
        return [_growth(figures, name, larger_size, smaller_size) for name in with_targets]

    yield "Old ÷ young: the same position", 1.2, _spread(growths("old", "young"), 1.2)
    yield "Usual ÷ young: turn 21 against turn 4", "", _spread(growths("usual", "young"))
    pasts = [
        figures.cases[size][past].ratio / figures.cases[size][present].ratio
        for size in figures.cases.keys() & {"usual", "large"}
        for past, present in ((PAST, PRESENT), (API_PAST, API_PRESENT))
    ]
    yield "A past position ÷ the present, at both sizes", 2, _spread(pasts)
    yield "Large ÷ usual: a seat's data", "", _ratio(_growth(figures, API_PRESENT, "large", "usual", "bytes_unpacked"))
    yield "Large ÷ usual: time", "the data's", _spread(growths("large", "usual"))
    peaks = figures.peak_bytes
    memory = peaks["large"] / peaks["usual"] if "large" in peaks else None
    yield "Large ÷ usual: memory for the heaviest page", "the data's", _ratio(memory)


def _other_rows(figures):
    yield "Now, while the lab plays ÷ before", 1, _ratio(figures.beside_the_lab)
    pages = [each for name, each in figures.cases["usual"].items() if each.bytes_sent and "API" not in name]
    for title, kind, most in (("A page, KB", PAGE, 6), ("A map page, KB", MAP, 20)):
        yield title, most, _spread([each.bytes_sent / 1000 for each in pages if each.kind == kind], most)
    bytes_fetched, seconds_to_paint = figures.first_visit
    yield "First visit, KB", 100, f"{bytes_fetched / 1000:.0f}"
    yield "Its largest paint on slow 4G, s", 1.5, f"{seconds_to_paint:.2f}"
    yield "The bare page, ms", "", f"{figures.bare_seconds['usual'] * 1000:.2f}"
    yield "Actions: " + ", ".join(figures.actions), "", ", ".join(f"{each:,}" for each in figures.actions.values())
