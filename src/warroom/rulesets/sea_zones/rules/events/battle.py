"""The game is played on the table."""

from warroom.engine.events import Event
from warroom.engine.state import Player
from warroom.engine.text import listed
from warroom.rulesets.sea_zones.rules.names import NamedAim, versus


class ReadyForPlayOff(Event, frozen=True, tag="sea_zones.ready_for_play_off"):
    rule = "SZ-37"
    player: Player

    def words(self) -> str:
        return f"{self.player} is ready for the play-off."


class IcebergsDrifted(Event, frozen=True, tag="sea_zones.icebergs_drifted"):
    rule = "SZ-12"
    players: tuple[Player, ...]
    game_turn: int
    # The face of each iceberg's D8.
    directions: tuple[int, ...]
    in_pairs: bool = False

    def words(self) -> str:
        return f"Icebergs drifted in {versus(self.players, self.in_pairs)}, turn {self.game_turn}."


class GameCalledPlayed(Event, frozen=True, tag="sea_zones.game_called_played"):
    rule = "CO-1"
    players: tuple[Player, ...]
    in_pairs: bool = False

    def words(self) -> str:
        return f"The gamesmaster says that {versus(self.players, self.in_pairs)} has been played."


class SecretObjectivesShown(Event, frozen=True, tag="sea_zones.secret_objectives_shown"):
    rule = "SZ-14"
    player: Player
    objectives: tuple[NamedAim, ...]

    def words(self) -> str:
        return f"{self.player} showed their secret objectives: {listed(self.objectives) or 'none'}."


class SheetSentAsReport(Event, frozen=True, tag="sea_zones.sheet_sent_as_report"):
    rule = "SZ-9"
    players: tuple[Player, ...]
    in_pairs: bool = False

    def words(self) -> str:
        return f"Nobody reported {versus(self.players, self.in_pairs)}, so its battle sheet is sent."


class SheetCountedAtTheEnd(Event, frozen=True, tag="sea_zones.sheet_counted_at_the_end"):
    rule = "SZ-9"
    players: tuple[Player, ...]
    in_pairs: bool = False

    def words(self) -> str:
        title = versus(self.players, self.in_pairs)
        return f"The campaign is ending, so the battle sheet of {title} counts as its report."
