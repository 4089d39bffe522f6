"""Registering in a Sea Zone with a starting fleet (SZ-1)."""

from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.text import listed
from warroom.kit.lobby import Force, Lobby
from warroom.kit.models import MOST_MODELS
from warroom.kit.rosters import check_starting_fleet
from warroom.rulesets.sea_zones.rules.events.ledger import StartingFleet, StartingMeans
from warroom.rulesets.sea_zones.rules.fleets import build, launch, price_of
from warroom.rulesets.sea_zones.rules.ledger import LEDGER, RP, XP
from warroom.rulesets.sea_zones.rules.service_records import JoinedAtTheStart
from warroom.rulesets.sea_zones.rules.settings import HouseRules
from warroom.rulesets.sea_zones.rules.state import Fleet, NewModel, SeaZones
from warroom.rulesets.sea_zones.rules.view import SeaZonesView


def zone_choices(rules: HouseRules) -> Choices:
    labels = {zone: zone for zone in rules.zones}
    hints = {zone: "Central" for zone in rules.zones if rules.is_central(zone)}
    return Choices(labels, lambda _: f"The Sea Zones are {listed(rules.zones)}.", "SZ-1", hints)


class EnterFleet(Action, frozen=True, tag="enter_fleet"):
    """Registers in a Sea Zone with a whole fleet, in place of any entered before."""

    label = "Enter your fleet"
    zone: Annotated[str, one_of("zones", "Your Sea Zone", "Your challenges are fought here, unless you pick another.")]
    models: Annotated[tuple[NewModel, ...], about("A fleet", rule="SZ-1", max_length=MOST_MODELS)] = ()

    @classmethod
    def choices(cls, view: SeaZonesView, subject: str) -> dict[str, Choices]:
        return {"zones": zone_choices(view.game.settings)}

    def check(self, view: SeaZonesView, subject: str) -> None:
        rules = view.game.settings
        check_starting_fleet(len(self.models), price_of(self.models, rules), rules.starting_points, "SZ-1")

    def apply(self, context: Context[SeaZones]) -> None:
        rules = context.game.settings
        player = context.player_id
        LEDGER.discard(context.game, player)
        LEDGER.post(context, player, StartingMeans(), {XP: rules.starting_xp, RP: rules.starting_points})
        LEDGER.post(context, player, StartingFleet(), {RP: -price_of(self.models, rules)})
        fleet = Fleet(zone=self.zone)
        for design in self.models:
            launch(context, player, fleet, build(design), JoinedAtTheStart())
        LOBBY.enter(context, fleet, Force(units=len(fleet.models), points=fleet.points, place=self.zone))


LOBBY: Lobby[SeaZones, Fleet] = Lobby(
    EnterFleet, "SZ-1", starting_rules=("zones", "central_zones", "starting_points", "starting_xp")
)
