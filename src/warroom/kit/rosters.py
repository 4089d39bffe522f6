"""The part for rosters of models with hull: entering one, adding to it, and its rows in the spreadsheets."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Protocol, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.exports import RosterRow
from warroom.engine.fields import one_of
from warroom.engine.parts import Part
from warroom.engine.refusal import Refusal
from warroom.engine.results import Result
from warroom.engine.serials import Serials
from warroom.engine.state import G, Player
from warroom.engine.text import count
from warroom.engine.view import View
from warroom.engine.working import Term, Working
from warroom.kit.lobby import GameWithLobby
from warroom.kit.models import Design, Vessel, free_name, points_of

M = TypeVar("M", bound=Vessel)
D = TypeVar("D", bound=Design)
Held = TypeVar("Held", covariant=True)


class Roster(Protocol[Held]):
    @property
    def models(self) -> Sequence[Held]: ...


class ViewWithRosters(Protocol[Held]):
    """What a ruleset's view must hold for this part."""

    @property
    def fleets(self) -> Mapping[str, Roster[Held]]: ...

    @property
    def applicants(self) -> Mapping[str, Roster[Held]]: ...


class HullFleet(Struct, Generic[M], frozen=True):
    """A roster that keeps its lost models. A ruleset adds its own fields in a subclass."""

    models: tuple[M, ...]

    @property
    def afloat(self) -> list[M]:
        return [model for model in self.models if model.hull_left]

    @property
    def points(self) -> int:
        return points_of(self.afloat)

    @property
    def damaged(self) -> list[M]:
        return [model for model in self.models if 0 < model.hull_left < model.hull]


@dataclass
class Rosters(Part[G], Generic[G, M]):
    model_type: type[M]
    # The ruleset's own note on a model, such as that it is submersible.
    note: Callable[[M], str] = lambda model: ""

    def enlist(self, player: str, roster: Sequence[M], designs: Iterable[Design], serials: Serials) -> tuple[M, ...]:
        """Gives the roster with a new, undamaged model for each design, under a name and an id of its own."""
        models = list(roster)
        prefix = f"{player}m"
        for design in designs:
            last = max((int(model.id.removeprefix(prefix)) for model in models), default=0)
            number = serials.take(f"model of {player}", last, design.name)
            particulars: dict[str, Any] = asdict(design) | {"name": free_name(design.name, models)}
            models.append(self.model_type(id=f"{prefix}{number}", hull_left=design.hull, **particulars))
        return tuple(models)

    def rows(self, player: str, models: Iterable[M], where: str = "") -> Iterator[RosterRow]:
        for model in models:
            notes = [self.note(model)]
            if model.fate != "afloat":
                notes.append(model.fate)
            yield RosterRow(
                player,
                where,
                model.name,
                f"{model.model_class}, {model.size}".strip(", "),
                model.points,
                hull=model.hull,
                hull_left=model.hull_left,
                notes=", ".join(filter(None, notes)),
            )

    def roster_rows(self, view: View[ViewWithRosters[M]]) -> Iterator[RosterRow]:
        for player, fleet in view.game.fleets.items():
            yield from self.rows(player, fleet.models)


class AddToRoster(Action, frozen=True):
    """The gamesmaster's form for giving a player a model. A ruleset's subclass says which design `model` is."""

    label = "Add a ship"
    player: Annotated[str, one_of("players", "Whose fleet")]
    model: Design

    @classmethod
    def choices(cls, view: View[ViewWithRosters[Vessel]], subject: str) -> dict[str, Choices]:
        return {"players": roster_owners(view)}

    def apply(self, context: Context[GameWithLobby[HullFleet[Vessel], object, Result]]) -> None:
        fleet = context.game.fleets[self.player]
        models = context.part(Rosters).enlist(self.player, fleet.models, [self.model], context.serials)
        context.game.fleets[self.player] = replace(fleet, models=models)


def check_starting_fleet(models: int, points: int, limit: int, rule: str) -> None:
    if not models:
        raise Refusal("A fleet needs at least one model.", rule)
    if points > limit:
        raise Refusal(f"A fleet is at most {limit:,} points; yours is {points:,}, {points - limit:,} over.", rule)


def name_of_model(view: View[ViewWithRosters[Vessel]], model_id: str) -> str:
    """Names any model for a refusal, even one that does not exist."""
    names = (model.name for fleet in view.game.fleets.values() for model in fleet.models if model.id == model_id)
    return next(names, "a model that is not in this campaign")


def model_choices(view: View[ViewWithRosters[Vessel]], models: Iterable[Vessel], only: str, rule: str) -> Choices:
    """Offers those models. `only` begins the refusal of any other, and says which are allowed."""
    labels = {model.id: model.name for model in models}
    return Choices(labels, lambda model: f"{only}, and {name_of_model(view, model)} is not one.", rule)


def roster_owners(view: View[ViewWithRosters[object]]) -> Choices:
    labels = {player: str(view.players[player]) for player in view.game.fleets}
    return Choices(labels, lambda _: "Choose a player whose force is in the campaign.", "CO-6")


def points_afloat(models: Sequence[Vessel], roster_rule: str, loss_rule: str) -> Working:
    lost = [model for model in models if not model.hull_left]
    in_all = points_of(models)
    terms = (
        Term(f"{count(len(models), 'model')} on the roster", f"{in_all:,}", roster_rule),
        Term(f"{len(lost)} lost", f"−{points_of(lost):,}", loss_rule),
    )
    return Working("Fleet points", in_all - points_of(lost), terms)


def entered_rows(view: View[ViewWithRosters[object]]) -> list[dict[str, Any]]:
    """Gives the force that this seat entered before, as the rows of its form."""
    me = view.me or ""
    force = view.game.applicants.get(me) or view.game.fleets.get(me)
    rows: list[dict[str, Any]] = msgspec.to_builtins(list(force.models)) if force else []
    return rows


def names_afloat(view: View[ViewWithRosters[Vessel]], player: str) -> list[str]:
    """Lists the models that take orders, for the printed order form."""
    fleet = view.game.fleets.get(player)
    return [model.name for model in fleet.models if model.hull_left] if fleet else []


def like_for_like(model: Vessel, design: type[D]) -> D:
    """Gives the design of a model's successor, which has "II" after its name."""
    particulars = {name: getattr(model, name) for name in design.__struct_fields__}
    particulars["name"] = f"{model.name[:37]} II"
    return design(**particulars)


def whose_roster(view: View[object], query: Mapping[str, str], owners: Iterable[str]) -> tuple[str, tuple[Player, ...]]:
    """Picks whose force a page is about: the one asked for, the viewer's own, or the first. Also lists all owners."""
    players = {owner: view.players[owner] for owner in owners}
    wanted = (query.get("player", ""), view.me or "", *players)
    return next((owner for owner in wanted if owner in players), ""), tuple(players.values())
