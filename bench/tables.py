"""The figures as Markdown."""

from statistics import median

from bench.common import API_PAST, API_PRESENT, PAST, PRESENT
from bench.seat import MAP, PAGE, TARGETS


def table(header, rows):
    return "\n".join(["", *(f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *rows))])


def _ratio(value):
    return "" if value is None else f"{value:,.0f}" if value >= 20 else f"{value:.1f}"


def _growth(figures, name, above, below, what="ratio"):
    top, bottom = (getattr(figures.cases.get(size, {}).get(name), what, 0) for size in (above, below))
    return top / bottom if top and bottom else None


def every_case(by_title):
    """Worst first: those with a target by how far they miss it, and then the others."""
    cases = [(t, f, name, usual) for t, f in by_title.items() for name, usual in f.cases["usual"].items()]
    cases.sort(key=lambda each: (each[3].target is None, -each[3].ratio / (each[3].target or 1)))
    rows = (
        (
            *(title, name, usual.target or "", _ratio(usual.ratio)),
            _ratio(getattr(figures.cases.get("large", {}).get(name), "ratio", None)),
            _ratio(_growth(figures, name, "large", "usual", "size")),
            _ratio(_growth(figures, name, "old", "young")),
            f"{usual.weight / 1000:,.1f}" if usual.weight else "",
        )
        for title, figures, name, usual in cases
    )
    return table(("Ruleset", "Case", "Target", "Usual", "Large", "Its bytes, large ÷ usual", "Old ÷ young", "KB"), rows)


def _spread(values, target=None):
    if not (values := [value for value in values if value is not None]):
        return ""
    met = f"; {sum(round(value, 1) <= target for value in values)} of {len(values)} meet it" if target else ""
    return f"{median(values):.1f}, worst {max(values):.1f}{met}"


def _summary(figures):
    usual, large = figures.cases["usual"], figures.cases.get("large")
    for kind, target in TARGETS.items():
        yield kind, target, _spread((each.ratio for each in usual.values() if each.kind == kind), target)
    cold = (
        each.ratio for name, each in usual.items() if each.kind == PAGE and ("first look" in name or "In play" in name)
    )
    yield "Of those pages, a first look after a change", TARGETS[PAGE], _spread(cold, TARGETS[PAGE])
    aimed = [name for name, each in usual.items() if each.target]
    yield (
        "Old ÷ young: the same position",
        1.2,
        _spread((_growth(figures, name, "old", "young") for name in aimed), 1.2),
    )
    yield (
        "Usual ÷ young: turn 21 against turn 4",
        "",
        _spread(_growth(figures, name, "usual", "young") for name in aimed),
    )
    pasts = (
        cases[past].ratio / cases[now].ratio
        for cases in (usual, large)
        for past, now in ((PAST, PRESENT), (API_PAST, API_PRESENT))
        if cases
    )
    yield "A past position ÷ the present, at both sizes", 2, _spread(pasts)
    yield "Large ÷ usual: a seat's data", "", _ratio(_growth(figures, API_PRESENT, "large", "usual", "size"))
    yield "Large ÷ usual: time", "the data's", _spread(_growth(figures, name, "large", "usual") for name in aimed)
    peaks = figures.peak_bytes
    yield "Large ÷ usual: memory for the heaviest page", "the data's", _ratio(large and peaks["large"] / peaks["usual"])
    yield "Now, while the lab plays ÷ before", 1, _ratio(figures.beside_the_lab)
    shown = [each for name, each in usual.items() if each.weight and "API" not in name]
    for title, kind, most in (("A page, KB", PAGE, 6), ("A map page, KB", MAP, 20)):
        yield title, most, _spread((each.weight / 1000 for each in shown if each.kind == kind), most)
    yield "First visit, KB", 100, f"{figures.first_visit[0] / 1000:.0f}"
    yield "Its largest paint on slow 4G, s", 1.5, f"{figures.first_visit[1]:.2f}"
    yield "The bare page, ms", "", f"{figures.bare_seconds['usual'] * 1000:.2f}"
    yield "Actions: " + ", ".join(figures.actions), "", ", ".join(f"{each:,}" for each in figures.actions.values())


def summary(by_title):
    columns = [list(_summary(figures)) for figures in by_title.values()]
    rows = ((*cells[0][:2], *(cell[2] for cell in cells)) for cells in zip(*columns, strict=True))
    return table(("Median, and worst", "Target", *by_title), rows)
