"""An Encounter's report as text to paste into a forum or a chat (SZ-35). Names stay plain text in each markup."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from warroom.engine.text import plain
from warroom.engine.working import Working
from warroom.kit.models import points_of
from warroom.rulesets.sea_zones.rules.scoring import Score, Scoring


class Section(NamedTuple):
    heading: str
    bullets: list[str]


def forum_posts(scoring: Scoring) -> dict[str, str]:
    """Writes the report in each markup."""
    sections = list(_sections(scoring))
    posts = {
        "text": "\n\n".join(_as_text(section) for section in sections),
        "markdown": "\n\n".join(_as_markdown(section) for section in sections),
        "bbcode": "\n".join(_as_bbcode(section) for section in sections),
    }
    # A ship called "@everyone" would otherwise alert the whole chat.
    return {markup: plain(post).replace("@", "\N{FULLWIDTH COMMERCIAL AT}") for markup, post in posts.items()}


def _sections(scoring: Scoring) -> Iterator[Section]:
    setting = f"{scoring.kind} in {scoring.zone}, {scoring.limit:,} points"
    if scoring.scores[0].ally:
        setting += " each"
    yield Section(scoring.result.versus, [setting, f"Result: {scoring.headline}"])
    for score in scoring.scores:
        yield _player_section(score)
    for working in scoring.workings:
        yield _working_section(working)


def _player_section(score: Score) -> Section:
    names = ", ".join(model.name for model in score.before)
    bullets = [f"Force of {points_of(score.before):,} points: {names}"]
    if score.ally and score.prizes:
        bullets.append(f"Share of the prizes: {', '.join(prize.name for prize in score.prizes)}")
    for objective in score.objectives:
        sort = "Secret" if objective.is_secret else "Declared"
        outcome = "achieved" if objective.is_achieved else "missed"
        bullets.append(f"{sort} objective, {objective.name}: {outcome}")
    return Section(f"{score.player}: {score.grade_name}", bullets)


def _working_section(working: Working) -> Section:
    bullets = [f"{term.label}: {term.value} ({term.rule})" for term in working.terms]
    return Section(f"{working.title}: {working.total:,}", bullets)


def _as_text(section: Section) -> str:
    return "\n- ".join([section.heading, *section.bullets])


def _as_markdown(section: Section) -> str:
    bullets = [_escape_markdown(bullet) for bullet in section.bullets]
    return _as_text(Section(f"**{_escape_markdown(section.heading)}**", bullets))


def _escape_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#|~!&]", r"\\\g<0>", text)


def _as_bbcode(section: Section) -> str:
    bullets = [f"[*]{_escape_bbcode(bullet)}" for bullet in section.bullets]
    return "\n".join([f"[b]{_escape_bbcode(section.heading)}[/b]", "[list]", *bullets, "[/list]"])


def _escape_bbcode(text: str) -> str:
    """Rounds off square brackets, since BBCode has no escape that every forum knows."""
    return text.replace("[", "(").replace("]", ")")
