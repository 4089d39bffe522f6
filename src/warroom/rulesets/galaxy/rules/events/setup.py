"""Events of setting up, starting and joining late."""

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import count, sentence
from warroom.rulesets.galaxy.rules.events.wording import BriefingEvent, Reader, Survey


def too_few_starts(room: int, players: int) -> str:
    return f"Too few starts: the chart has {room}, for {count(players, 'player')}."


class ChartRedrawn(Event, frozen=True, tag="galaxy.chart_redrawn"):
    rule = "GX-1"

    def words(self) -> str:
        return "The gamesmaster rolled another chart."


class ChartEdited(Event, frozen=True, tag="galaxy.chart_edited"):
    rule = "GX-1"
    locations: int
    # With none marked, any location can be a start.
    starts: int
    players: int

    def words(self) -> str:
        text = f"The chart has {count(self.locations, 'location')}"
        if self.starts:
            text += f", and {count(self.starts, 'start')} that the gamesmaster chose"
        return f"{text}. {self.warning()}".strip()

    def warning(self) -> str:
        room = self.starts or self.locations
        return too_few_starts(room, self.players) if room < self.players else ""


class TablesEdited(Event, frozen=True, tag="galaxy.tables_edited"):
    rule = "GX-3"

    def words(self) -> str:
        return "The gamesmaster edited the tables. The rulebook shows them, and they apply from now on."


class RoleChosen(Event, frozen=True, tag="galaxy.role_chosen"):
    rule = "GX-30"
    player: Player
    is_rebel: bool

    def words(self) -> str:
        role = "as a rebel" if self.is_rebel else "with a home planet"
        return f"{self.player} will begin {role}."


class RoleOverruled(Event, frozen=True, tag="galaxy.role_overruled"):
    rule = "GX-30"
    player: Player

    def words(self) -> str:
        return f"The campaign needs two empires, so {self.player} has a home planet after all."


class CampaignBegan(Event, frozen=True, tag="galaxy.campaign_began"):
    rule = "GX-31"
    is_loud = True
    locations: int
    target: int
    has_sides: bool = False

    def words(self) -> str:
        begun = f"The campaign has begun, on {count(self.locations, 'location')}."
        if self.has_sides:
            return f"{begun} A side wins with {self.target} CP for each of its players."
        return f"{begun} {self.target} CP wins."


class FleetPlaced(BriefingEvent, frozen=True, tag="galaxy.fleet_placed"):
    rule = "GX-1"
    player: Player
    place: str
    survey: Survey

    def words_for(self, reader: Reader) -> str:
        starts = reader.does(self.player, "start", "starts")
        return sentence(f"{starts} at {self.place}: {self.survey.words_for(reader)}")


class LatecomerAsked(Event, frozen=True, tag="galaxy.latecomer_asked"):
    rule = "CO-4"
    player: Player

    def words(self) -> str:
        return f"{self.player} asks to join late."


class LatecomerAdmitted(Event, frozen=True, tag="galaxy.latecomer_admitted"):
    rule = "CO-4"
    is_loud = True
    player: Player

    def words(self) -> str:
        return f"{self.player} will enter the galaxy when the fleets next move."


class LatecomerTurnedAway(Event, frozen=True, tag="galaxy.latecomer_turned_away"):
    rule = "CO-4"
    player: Player

    def words(self) -> str:
        return f"The gamesmaster did not let {self.player} in."
