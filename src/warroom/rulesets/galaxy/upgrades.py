"""Reading what stored format 1 kept, which was sentences where there are now facts.

The patterns here match the wording of that format, so they must not follow any later rewording.
"""

import re
from typing import Any

import msgspec

from warroom.engine.glossary import Path
from warroom.engine.log import Line
from warroom.engine.state import Player
from warroom.engine.text import MENTION, emblem_of
from warroom.kit.filings import upgrade_filings
from warroom.rulesets.galaxy.rules.events.battles import Points
from warroom.rulesets.galaxy.rules.events.briefing import BriefingItem, OldBriefingLine
from warroom.rulesets.galaxy.rules.events.news import BattleDetected, BroadcastSent, DistressCalled, NewsEvent
from warroom.rulesets.galaxy.rules.state import News

_Stored = dict[str, Any]

_NAME = "[\ue000-\ue0fe].*?\ue0ff"
_BATTLE = re.compile(r"Battle detected at (?P<place>.*)\.", re.DOTALL)
_DISTRESS = re.compile(
    r"Distress call from (?P<place>.*?\(\d+\)|\d+), an? (?P<world>.*?): under attack by "
    r"the (?:fleet of (?P<name>.*)|(?P<faction>.*) fleet)\.",
    re.DOTALL,
)
_BROADCAST = re.compile(
    rf"(?:(?P<sender>{_NAME}) broadcasts|An unsigned broadcast)"
    r"(?:, marking (?P<place>.*?\(\d+\)|\d+))?: “(?P<message>.*)”",
    re.DOTALL,
)

# How a briefing's line was turned to speak to its reader.
_PHRASES = {
    "The fleet of {}": "Your fleet",
    "A probe of {}": "Your probe",
    "The scanner of {}": "Your scanner",
    "the penalty of {}": "your penalty",
    "held by {}": "yours",
    "{}, who was silent,": "Being silent, {}",
}
_VERBS = {"presses": "press", "does": "do", "has": "have", "was": "were", "is": "are", "misses": "miss"} | {
    f"{verb}s": verb for verb in "attack back challenge defend free start take turn win".split()
}


def from_format_1(game: _Stored) -> None:
    upgrade_filings(game)
    for fleet in game["fleets"].values():
        fleet["briefing"] = [_briefing_item(line) for line in fleet.get("briefing", [])]
    for battle in game["battles"].values():
        battle["points"] = [_points(working) for working in battle["points"]]
    for name in ("news", "marks", "rumours"):
        game[name] = [_news(item) for item in game[name]]
    for request in game["requests"].values():
        request["news"] = _news(request["news"])


def path_since_format_1(path: Path) -> Path:
    """Gives an empty path for an override of a sentence that is no longer kept, and any other path as it is."""
    match path:
        case ("rumours", _, "text" | "kind") | ("battles", _, "points", _, "title" | "loud" | "terms", *_):
            return ()
    return path


def is_format_1_result(line: Line) -> bool:
    return line.text.startswith("The battle at") and not line.text.endswith("carries over.")


def _points(working: _Stored) -> Points:
    # An override may have removed a term, or added one.
    blank = {"label": "", "value": ""}
    terms = [*working["terms"], blank, blank, blank, blank]
    full_army, penalty, opposing_penalty, difference = terms[:4]
    return Points(
        total=working["total"],
        full_army=_first_number(full_army["value"]),
        penalty=_first_number(penalty["value"]),
        opposing_penalty=_first_number(opposing_penalty["value"]),
        cut=_first_number(difference["label"]),
    )


def _first_number(text: str) -> int:
    found = re.search(r"-?\d[\d,]*", text)
    return int(found[0].replace(",", "")) if found else 0


def _news(item: _Stored) -> News:
    return News(item["turn"], item["location"], _news_event(item["text"]))


def _news_event(text: str) -> NewsEvent:
    if found := _BATTLE.fullmatch(text):
        return BattleDetected(found["place"])
    if found := _DISTRESS.fullmatch(text):
        return DistressCalled(found["place"], _world(found["world"]), found["faction"] or "", found["name"] or "")
    if found := _BROADCAST.fullmatch(text):
        return BroadcastSent(found["message"], found["place"] or "", _sender(found["sender"] or ""))
    # The gamesmaster has overridden the sentence with one of their own.
    return BroadcastSent(text)


def _world(name: str) -> str:
    """Gives the type of planet from its name, such as "agri" from "agri world"."""
    kind = name.removesuffix(" world")
    if "/" in kind:
        return kind.removeprefix("mixed ")
    return name if " " in kind else kind


def _sender(name: str) -> Player | None:
    found = MENTION.fullmatch(name)
    return Player(id="", name=found[2], emblem=emblem_of(found[1])) if found else None


def _briefing_item(stored: _Stored) -> BriefingItem:
    line = msgspec.convert(stored, Line)
    names = dict.fromkeys(re.findall(_NAME, line.text))
    old_line = OldBriefingLine(
        text=line.text,
        rule_id=line.rule,
        old_workings=line.workings,
        addressed=tuple((name, _addressed_to(name, line.text)) for name in names),
        is_shared_intelligence=line.rule == "GX-2",
    )
    return BriefingItem(line.turn, old_line)


def _addressed_to(name: str, text: str) -> str:
    """Rewords a line to say "you" in place of that name."""
    for phrase, yours in _PHRASES.items():
        text = text.replace(phrase.format(name), yours.format(name))
    # Where the name is a clause's subject, the verbs change too, up to the next name or full stop.
    clause = rf"(^|[.:,] |and ){re.escape(name)}([^.\ue000-\ue0ff]*?)(?=\.|(?:, and )?[\ue000-\ue0ff]|$)"
    return re.sub(clause, _in_second_person, text).replace(name, "you")


def _in_second_person(clause: re.Match[str]) -> str:
    opening, predicate = clause.groups()
    subject = "You" if opening in ("", ". ") else "you"
    predicate = re.sub(r"(?<=^ )\w+|(?<= and )\w+", lambda verb: _VERBS.get(verb[0], verb[0]), predicate)
    return f"{opening}{subject}{predicate}"
