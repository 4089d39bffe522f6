"""Dealings between players: intelligence (GX-2), leave to pass (GX-6) and proxy governors (GX-19)."""

from collections.abc import Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.log import Line
from warroom.engine.tasks import Task
from warroom.engine.text import count, quoted
from warroom.rulesets.galaxy.rules.knowledge import in_words, pass_on
from warroom.rulesets.galaxy.rules.state import Fleet, Galaxy
from warroom.rulesets.galaxy.rules.view import GalaxyView, my_fleet

NOBODY = "nobody"


def _others(view: GalaxyView, rule: str, **more: str) -> Choices:
    labels = {player: str(view.players[player]) for player in view.game.roll if player != view.me} | more
    return Choices(labels, lambda _: "Choose one of the other players.", rule)


def _known(fleet: Fleet) -> list[str]:
    return sorted({*fleet.sightings, *(contact.location for contact in fleet.contacts.values())}, key=int)


class Share(Action, frozen=True, tag="share"):
    """Copies what your map shows of those locations, with its age. Garrisons and scanners stay secret."""

    label = "Share intelligence"
    player: Annotated[str, one_of("others", "With whom")]
    locations: Annotated[
        tuple[Annotated[str, one_of("known", "Location")], ...], about("Locations", rule="GX-2", min_length=1)
    ]

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        fleet, places = my_fleet(view), view.game.chart.by_id
        labels = {location: str(places[location]) for location in _known(fleet)}
        hints = dict.fromkeys(labels, "A fleet was seen here")
        hints |= {at: f"Turn {seen.turn}: {in_words(seen, view.players)}" for at, seen in fleet.sightings.items()}
        known = Choices(labels, lambda at: f"You know nothing of location {quoted(at)} to share.", "GX-2", hints)
        return {"others": _others(view, "GX-2"), "known": known}

    def apply(self, context: Context[Galaxy]) -> None:
        fleets, told = context.game.fleets, sorted(set(self.locations), key=int)
        pass_on(context.player_id, fleets[context.player_id], self.player, fleets[self.player], told)
        # The same line whatever was news, so that the giver learns nothing of the other's map.
        text = f"{context.player} shared {count(len(told), 'location')} with {context.players[self.player]}: {', '.join(told)}."  # noqa: E501
        context.log(text, "GX-2", to=(context.player_id, self.player))
        note = Line(text, context.game.turn, context.now, "GX-2")
        fleets[self.player].briefing = [
            *(line for line in fleets[self.player].briefing if not line.text.startswith(f"{context.player} shared")),
            note,
        ]


class GiveLeave(Action, frozen=True, tag="give_leave"):
    """Lists everyone whose fleet may pass your defences, in place of the last list. Each is told of any change."""

    label = "Give leave to pass"
    players: Annotated[
        tuple[Annotated[str, one_of("others", "Player")], ...],
        about("Who may pass your defences", "They are told now, and if you withdraw it. It does not protect probes."),
    ] = ()

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        return {"others": _others(view, "GX-6")}

    def apply(self, context: Context[Galaxy]) -> None:
        fleet = context.game.fleets[context.player_id]
        for other in context.players.values():
            if (other.id in self.players) != (other.id in fleet.leave_for):
                deed = "gave" if other.id in self.players else "no longer gives"
                context.log(f"{context.player} {deed} {other} leave to pass.", "GX-6", to=(context.player_id, other.id))
        fleet.leave_for = tuple(player for player in context.players if player in self.players)


class NameProxy(Action, frozen=True, tag="name_proxy"):
    """Like `appoint_proxy`, but the proxy only plays your battles, and cannot open your seat."""

    label = "Name a proxy governor"
    proxy: Annotated[
        str,
        one_of(
            "others",
            "Who plays your battles while you are away",
            "They see your battles and the attacks on you, but not your map. You can still answer yourself.",
        ),
    ]

    @classmethod
    def choices(cls, view: GalaxyView, subject: str) -> dict[str, Choices]:
        return {"others": _others(view, "GX-19", **{NOBODY: "Nobody"})}

    def apply(self, context: Context[Galaxy]) -> None:
        proxy = "" if self.proxy == NOBODY else self.proxy
        fleet = context.game.fleets[context.player_id]
        replace_governor(context, context.player_id, proxy)
        if proxy and fleet.proxy != proxy:
            context.log(
                f"{context.player} named {context.players[proxy]} proxy governor.",
                "GX-19",
                to=(context.player_id, proxy),
            )
        fleet.proxy = proxy
        proxies = context.campaign.people.proxies
        if proxies.get(context.player_id, proxy) != proxy:
            context.log(
                f"{context.player} no longer has {context.names([proxies.pop(context.player_id)])} as proxy.", "CO-4"
            )


def replace_governor(context: Context[Galaxy], player: str, proxy: str) -> None:
    """Stands the player's governor down unless they are `proxy`, since a player has one proxy (CO-4)."""
    fleet = context.game.fleets.get(player)
    if fleet and fleet.proxy not in ("", proxy):
        text = f"{context.players[fleet.proxy]} is no longer proxy governor for {context.players[player]}."
        context.log(text, "GX-19", to=(player, fleet.proxy))
        fleet.proxy = ""


def task(game: Galaxy, player: str) -> Iterator[Task]:
    offers = (Share,) if game.fleets[player].status == "out" else (Share, GiveLeave, NameProxy)
    yield Task(id=f"envoys-{player}", title="Other players", owners=(player,), offers=offers, waits=False, secret=True)
