"""The part and the phase for battles that Warroom pairs each turn, with the actions that change those pairings."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random
from typing import Annotated, Any, Generic

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.bots import BotStyle
from warroom.engine.context import Context
from warroom.engine.events import CitingEvent
from warroom.engine.exports import Fixture, RosterRow
from warroom.engine.fields import one_of
from warroom.engine.refusal import Refusal
from warroom.engine.results import Accepted, BattleSettled, Result
from warroom.engine.state import GAMESMASTER, Campaign, Player
from warroom.engine.tasks import Caution, Task, TaskKey
from warroom.engine.text import listed
from warroom.engine.view import View
from warroom.kit import confirmation, pairing_proposals
from warroom.kit.battles import BattleNotPlayed, Battles
from warroom.kit.bots import first_accepted
from warroom.kit.filings import Duel, R, Report, V, upgrade_filings
from warroom.kit.pairing_proposals import AgreeToGame, KeepPairings, must_agree, propose
from warroom.kit.pairings import (
    Contestant,
    G,
    GameWithPairings,
    Pairing,
    ViewWithPairings,
    attending,
    open_battle_of,
    other_opponents,
    pair,
    pair_the_free,
    pairable,
)
from warroom.kit.phases import Phase
from warroom.kit.teaming_up import PairTeams, TeamUp, can_have_a_team_game, team_games
from warroom.kit.teams import refusal_if_ally, teams_if_allied, versus_title

_Context = Context[GameWithPairings[Contestant, object, Result]]
# How often a bot takes up the offer of other pairings.
_REPAIRING = 0.2
_SITTING_OUT_OF_A_TEAM_GAME = "Sit out this turn's battle? It goes on without you, unless nobody is left on your side."


class PairingChanged(CitingEvent, frozen=True, tag="pairing_changed"):
    first: Player
    second: Player
    by_gamesmaster: bool

    def words(self) -> str:
        if self.by_gamesmaster:
            return f"The gamesmaster paired {self.first} with {self.second}."
        return f"{self.first} changed the pairings, to fight {self.second}."


class PlayerSatOut(CitingEvent, frozen=True, tag="player_sat_out"):
    player: Player

    def words(self) -> str:
        return f"{self.player} is sitting this turn's battle out."


def _change_pairing(context: _Context, first: str, second: str) -> None:
    players = context.players
    context.emit(PairingChanged(context.game.pairing_rule, players[first], players[second], context.as_gamesmaster))
    pair(context, Duel("", (first, second)))


class ChooseOpponent(Action, frozen=True, tag="choose_opponent"):
    label = "Choose another opponent"
    opponent: Annotated[str, one_of("opponents", "Opponent")]

    @classmethod
    def choices(cls, view: View[ViewWithPairings], subject: str) -> dict[str, Choices]:
        me = view.me or ""
        labels, hints = {}, {}
        for player in other_opponents(view.game, view.sides, me, pairable(view.game)):
            labels[player] = view.players[player].name
            if asked := must_agree(view.game, Duel("", (me, player)), me):
                names = listed(view.players[other].name for other in asked)
                hints[player] = f"This breaks up a team game, so {names} will be asked to agree"
            elif battle := open_battle_of(view.game, player):
                jilted = listed(view.players[other].name for other in battle.players if other not in (player, me))
                hints[player] = f"This breaks up their battle with {jilted}, so ask first"
        why_not = "Pick someone new who has a force free to fight, has not fought this turn and is not sitting out."
        rule = view.game.pairing_rule
        return {"opponents": Choices(labels, lambda answer: refusal_if_ally(view, answer) or why_not, rule, hints)}

    def apply(self, context: _Context) -> None:
        wanted = Duel("", (context.player_id, self.opponent))
        if must_agree(context.game, wanted, context.player_id):
            propose(context, wanted)
        else:
            _change_pairing(context, *wanted.paired)


class Pair(Action, frozen=True, tag="pair"):
    label = "Change the pairings"
    first: Annotated[str, one_of("players", "Player")]
    second: Annotated[str, one_of("players", "Opponent")]

    @classmethod
    def choices(cls, view: View[ViewWithPairings], subject: str) -> dict[str, Choices]:
        labels = {player: view.players[player].name for player in pairable(view.game)}
        why_not = "Both players need a force free to fight, and no battle reported this turn."
        return {"players": Choices(labels, lambda _: why_not, view.game.pairing_rule)}

    def check(self, view: View[ViewWithPairings], subject: str) -> None:
        if self.first == self.second:
            why = f"{view.players[self.first]} cannot fight themselves; pick two different players."
            raise Refusal(why, view.game.pairing_rule)
        if view.sides.are_friends(self.first, self.second):
            raise Refusal(f"{view.names([self.first, self.second])} are allies; pick players of two sides.", "CO-7")

    def apply(self, context: _Context) -> None:
        _change_pairing(context, self.first, self.second)


class SitOut(Action, frozen=True, tag="sit_out"):
    label = "Sit this turn out"
    warning = "Sit out this turn's battle? Your opponent will be paired with someone else, if anyone is free."

    def apply(self, context: _Context) -> None:
        battle = context.game.battles[context.subject]
        if context.by_default:
            battle.status = "void"
            context.emit(BattleNotPlayed(context.people(battle.players), teams_if_allied(context, battle.players)))
            return
        context.game.sitting_out.append(context.player_id)
        context.emit(PlayerSatOut(context.game.pairing_rule, context.player))
        # A team game stands while an ally is left, so that nobody undoes one that has been played by sitting out.
        if not attending(context.game, battle.team_of(context.player_id)):
            battle.status = "dropped"
            pair_the_free(context)


class PairedBattles(Battles[G, Pairing[V], R, V], Generic[G, R, V]):
    """A ruleset writes only `judge` and `settle`. It goes after the lobby among the parts."""

    other_actions = (SitOut,)

    def open_battles(self, game: G) -> Mapping[str, Pairing[V]]:
        return {battle.id: battle for battle in game.battles.values() if battle.status in ("open", "reported")}

    def clock(self, game: G, battle: Pairing[V]) -> str:
        return game.phase_clock

    def playing_tasks(self, campaign: Campaign[G], battle: Pairing[V]) -> Iterator[Task]:
        for task in super().playing_tasks(campaign, battle):
            warnings = (Caution(SitOut, _SITTING_OUT_OF_A_TEAM_GAME),) if battle.partners else ()
            owners = attending(campaign.game, battle.players)
            yield replace(task, owners=owners, offers=(self.report_action, SitOut), default=SitOut(), warnings=warnings)

    def advance(self, context: Context[G]) -> None:
        super().advance(context)
        pairing_proposals.drop_lapsed_proposals(context.game)

    def file(self, context: Context[G], report: R) -> None:
        context.game.battles[context.subject].status = "reported"
        super().file(context, report)

    def accept(self, context: Context[G], battle: Pairing[V], report: R, accepted: Accepted | None) -> None:
        result, workings = self.judge(context.campaign, battle, report)
        battle.status = "settled"
        battle.settled_as = Report(None, result)
        context.emit(BattleSettled(battle.id, result, accepted), *workings)
        self.settle(context, battle, report, result)
        context.record_scores()

    def remove(self, context: Context[G], battle: Pairing[V]) -> None:
        battle.status = "void"

    def call_off(self, context: Context[G], battle: Pairing[V], leaver: str) -> None:
        super().call_off(context, battle, leaver)
        battle.status = "dropped"
        pair_the_free(context)

    def fielded_rows(self, view: View[Any], player: str) -> Iterable[RosterRow]:
        """Lists what a player may field, for the printed battle sheet."""
        return ()

    def fixtures(self, view: View[ViewWithPairings]) -> Iterator[Fixture]:
        for battle in view.game.battles.values():
            if battle.status == "open" and not view.outcome:
                players = attending(view.game, battle.players)
                rows = [row for player in players for row in self.fielded_rows(view, player)]
                yield Fixture(battle.id, versus_title(view.sides, view.players, players), players, (), rows)

    def why_over(self, view: View[Any], key: TaskKey) -> str:
        if key.kind in pairing_proposals.KINDS:
            return "that proposal has been answered, or the pairings have changed"
        is_ours = key.kind in (self.kind, *confirmation.KINDS) and key.turn == view.turn
        if is_ours and not any(map(key.is_about, view.game.battles)):
            return "the pairings were changed, or one side sat out. Pick that opponent again to send your report"
        return super().why_over(view, key)

    def bot_answer(self, view: View[Any], task: Task, random: Random, style: BotStyle) -> Action | None:
        if task.kind == "opponent" and random.random() < _REPAIRING:
            return ChooseOpponent(random.choice(list(ChooseOpponent.choices(view, "")["opponents"].labels)))
        if task.kind == "pairings" and random.random() < _REPAIRING:
            first, second = random.sample(pairable(view.game), 2)
            return Pair(first, second) if view.sides.are_foes(first, second) else None
        if task.kind == "teams":
            return first_accepted(view, [PairTeams(tuple(random.sample(pairable(view.game), 3)))])
        if task.kind == "team":
            return TeamUp(random.choice(list(TeamUp.choices(view, "")["allies"].labels)))
        if task.kind == "proposal":
            return KeepPairings() if random.random() < _REPAIRING else AgreeToGame()
        return super().bot_answer(view, task, random, style)


class BattlePhase(Phase[G]):
    """Pairs everyone who can fight, and is over when each battle is."""

    name = "battles"
    step = "Battles"
    is_scheduled = True
    actions = (ChooseOpponent, TeamUp, AgreeToGame, KeepPairings, Pair, PairTeams)

    def begin(self, context: Context[G]) -> None:
        context.game.sitting_out = [player for player in context.game.fleets if context.campaign.is_absent(player)]
        pair_the_free(context)

    def tasks(self, campaign: Campaign[G]) -> Iterator[Task]:
        game = campaign.game
        candidates = pairable(game)
        yield from pairing_proposals.proposal_tasks(campaign)
        in_a_proposal = {player for proposal in game.proposals.values() for player in proposal.battle.players}
        for player in candidates:
            if other_opponents(game, game.sides, player, candidates):
                yield Task(
                    key=TaskKey("opponent", game.turn, player=player),
                    title="Playing someone else?" if open_battle_of(game, player) else "Nobody is free to fight you",
                    owners=(player,),
                    offers=(ChooseOpponent,),
                    waits=False,
                )
            if player not in in_a_proposal and team_games(game, game.sides, player):
                yield Task(
                    key=TaskKey("team", game.turn, player=player),
                    title="Playing 2 v 2?" if open_battle_of(game, player) else "Join an ally's battle?",
                    owners=(player,),
                    offers=(TeamUp,),
                    waits=False,
                )
        if len(candidates) > 2 and game.sides.have_foes(candidates):
            key = TaskKey("pairings", game.turn)
            yield Task(key=key, title="Pairings", owners=(GAMESMASTER,), offers=(Pair,), waits=False)
        if can_have_a_team_game(candidates, game.sides):
            key = TaskKey("teams", game.turn)
            yield Task(key=key, title="Team games", owners=(GAMESMASTER,), offers=(PairTeams,), waits=False)

    def is_over(self, game: G) -> bool:
        return all(battle.status not in ("open", "reported") for battle in game.battles.values())

    def withdraw(self, context: Context[G], player: str) -> None:
        if player in context.game.sitting_out:
            context.game.sitting_out.remove(player)


def upgrade_pairings(game: dict[str, Any]) -> None:
    """Upgrades a game of format 1, which kept its reports and this turn's results in words."""
    upgrade_filings(game)
    for battle in game.get("battles", {}).values():
        if headline := battle.pop("result", ""):
            battle["settled_as"] = {"report": None, "headline": headline}
