"""An Encounter's report as text to paste into a forum or a chat (SZ-35). Names stay text in each markup."""

import re
from collections.abc import Iterator

from warroom.engine.text import plain
from warroom.engine.working import Working
from warroom.kit.models import points_of
from warroom.rulesets.sea_zones.rules.scoring import Verdict, grade_name

# A heading and its points.
Section = tuple[str, list[str]]


def copies(name: str, verdict: Verdict) -> dict[str, str]:
    sections = [(plain(heading), [plain(point) for point in points]) for heading, points in _sections(name, verdict)]
    return {"text": _as_text(sections), "markdown": _as_markdown(sections), "bbcode": _as_bbcode(sections)}


def _sections(name: str, verdict: Verdict) -> Iterator[Section]:
    yield name, [f"{verdict.kind} in {verdict.zone}, {verdict.limit:,} points", f"Result: {verdict.headline}"]
    for score in verdict.scores:
        force = ", ".join(model.name for model in score.before)
        points = [f"Force of {points_of(score.before):,} points: {force}"]
        for objective in score.objectives:
            kind, end = (
                "Secret" if objective.is_secret else "Declared",
                "achieved" if objective.is_achieved else "missed",
            )
            points.append(f"{kind} objective, {objective.name}: {end}")
        yield f"{score.player}: {grade_name(score.grade)}", points
    yield from map(_working, verdict.workings)


def _working(working: Working) -> Section:
    return f"{working.title}: {working.total:,}", [
        f"{term.label}: {term.value} ({term.rule})" for term in working.terms
    ]


def _unpinged(text: str) -> str:
    return text.replace("@", "\N{FULLWIDTH COMMERCIAL AT}")


def _as_text(sections: list[Section]) -> str:
    return _unpinged(
        "\n\n".join("\n".join([heading, *(f"- {point}" for point in points)]) for heading, points in sections)
    )


def _as_markdown(sections: list[Section]) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>#|~!&]", r"\\\g<0>", text)

    return _as_text([(f"**{escaped(heading)}**", [escaped(point) for point in points]) for heading, points in sections])


def _as_bbcode(sections: list[Section]) -> str:
    # BBCode has no escape that every forum knows.
    brackets = str.maketrans("[]", "()")
    blocks = (
        "\n".join(
            [
                f"[b]{heading.translate(brackets)}[/b]",
                "[list]",
                *(f"[*]{point.translate(brackets)}" for point in points),
                "[/list]",
            ]
        )
        for heading, points in sections
    )
    return _unpinged("\n".join(blocks))
