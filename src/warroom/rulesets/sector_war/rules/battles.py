"""Reporting a battle, and giving its result its effect (AR-16 to AR-18)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.results import Accepted
from warroom.engine.sides import Sides
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, TaskKey
from warroom.engine.text import plain, sentence
from warroom.kit.battles import NEVER_PLAYED, Battles, Verdict, for_the_gamesmaster
from warroom.kit.filings import Filing
from warroom.kit.readiness import is_called_off
from warroom.kit.teams import one_of_each
from warroom.rulesets.sector_war.rules.cards import Kind
from warroom.rulesets.sector_war.rules.choices import withholding
from warroom.rulesets.sector_war.rules.conquest import take_system
from warroom.rulesets.sector_war.rules.events.battles import (
    BattleCutShort,
    BattleDeserted,
    BattleResult,
    BattleWentUnplayed,
    ResultAccepted,
    battle_at,
)
from warroom.rulesets.sector_war.rules.events.clashes import LaterBattlesCalledOff
from warroom.rulesets.sector_war.rules.events.payments import BattleRewarded
from warroom.rulesets.sector_war.rules.fleets import change_fleets_at, fleets_at, kept_busy, name_of, of_kind, place_of
from warroom.rulesets.sector_war.rules.forces import PickForce, force_of, yet_to_pick
from warroom.rulesets.sector_war.rules.funds import CP, LEDGER
from warroom.rulesets.sector_war.rules.losses import suffer
from warroom.rulesets.sector_war.rules.outcomes import aftermath, conqueror, outcome_of, result_of, workings_of
from warroom.rulesets.sector_war.rules.retreats import is_trapped, make_all_retreats
from warroom.rulesets.sector_war.rules.scoring import score_battle
from warroom.rulesets.sector_war.rules.state import (
    MOST_OWNED,
    Battle,
    BattleReport,
    Clash,
    Hit,
    Party,
    PendingRetreat,
    Position,
    SectorWar,
    Tokens,
    World,
)
from warroom.rulesets.sector_war.rules.unplayed import (
    NotPlaying,
    Ready,
    absentees,
    forecast,
    ready_players,
    who_gives_ground,
)
from warroom.rulesets.sector_war.rules.view import SectorWarView, me


class Report(Action, frozen=True, tag="report"):
    """A ship that is not listed keeps the damage that it had. A side is named by its first player."""

    label = "Report the result"
    hits: Annotated[tuple[Hit, ...], about("Ships", max_length=MOST_OWNED)] = ()
    squadrons_lost: Annotated[
        tuple[Annotated[str, one_of("squadrons", "Squadron")], ...], about("Squadrons destroyed", max_length=MOST_OWNED)
    ] = ()
    tokens: Annotated[tuple[Tokens, ...], about("Objective tokens", max_length=2)] = ()
    second: Annotated[str | None, one_of("sides", "Second player", "Needed only for a tie.")] = None
    conceded: Annotated[str | None, one_of("sides", "Conceded by")] = None

    @classmethod
    def choices(cls, view: SectorWarView, subject: str) -> dict[str, Choices]:
        world = view.game.world
        battle = view.game.battle(subject)
        fielded = [unit for party in battle.parties for unit in force_of(view.game, battle, party)]

        def fielded_of(kind: Kind) -> Choices:
            labels = {unit.id: name_of(world, unit) for unit in of_kind(world, fielded, kind)}
            return Choices(labels, lambda _: f"That {kind} is not in this battle. A force may have changed.", "AR-15")

        parties = {party[0]: view.names(party) for party in battle.parties}
        return {
            "ships": fielded_of("ship"),
            "squadrons": fielded_of("squadron"),
            "sides": Choices(parties, lambda _: "Name one of the two sides.", "AR-16"),
        }

    def check(self, view: SectorWarView, subject: str) -> None:
        ships = [hit.ship for hit in self.hits]
        parties = [tokens.side for tokens in self.tokens]
        if len(set(ships)) < len(ships) or len(set(parties)) < len(parties):
            raise Refusal("A ship, or a side's tokens, is in the report twice.", "AR-16")
        if score_battle(view.game, view.game.battle(subject), self._report()).is_tied:
            raise Refusal("The scores are level, so say who was the second player.", "AR-16")

    def apply(self, context: Context[SectorWar]) -> None:
        BATTLES.file(context, self._report())

    def _report(self) -> BattleReport:
        return BattleReport(self.hits, self.squadrons_lost, self.tokens, self.second, self.conceded)


Settle = for_the_gamesmaster(Report)


class Concede(Action, frozen=True, tag="concede"):
    """A report with no losses, which the others confirm. A game conceded at the table is reported with its damage."""

    label = "Concede without a game"

    @classmethod
    def warning_for(cls, view: SectorWarView, task: Task | None) -> str:
        # A caution would be worked out for every player of every battle, whenever anyone's tasks are listed.
        assert task
        battle = view.game.battle(task.subject)
        report = _noting_the_trapped(view.game, battle, _concession(battle, me(view)))
        outcome = outcome_of(view.game, battle, report)
        result = result_of(view.game, view.players, outcome)
        return plain(f"Concede? {result.words()}. {aftermath(view, outcome)}").strip()

    def apply(self, context: Context[SectorWar]) -> None:
        BATTLES.file(context, _concession(context.game.battle(context.subject), context.player_id))


def _concession(battle: Battle, player: str) -> BattleReport:
    return BattleReport(conceded=battle.party_of(player)[0])


def _noting_the_trapped(position: Position, battle: Battle, report: BattleReport) -> BattleReport:
    if not report.conceded:
        return report
    conceding = battle.party_of(report.conceded)
    return replace(report, trapped=tuple(player for player in conceding if is_trapped(position, battle, player)))


class SystemBattles(Battles[SectorWar, Battle, BattleReport, BattleResult]):
    report_action = Report
    settle_action = Settle
    other_actions = (PickForce, Concede, Ready, NotPlaying)

    def open_battles(self, game: SectorWar) -> dict[str, Battle]:
        return game.world.battles

    def title(self, campaign: Campaign[SectorWar], battle: Battle) -> str:
        if battle.is_skirmish:
            return f"the skirmish, {super().title(campaign, battle)}"
        return battle_at(place_of(campaign.game.world, battle))

    def if_never_played(self, campaign: Campaign[SectorWar], battle: Battle) -> str:
        ready = ready_players(campaign.game.sides, battle, campaign.game.filings.get(battle.id))
        return forecast(campaign.game, battle, ready, campaign.players)

    def playing_tasks(self, campaign: Campaign[SectorWar], battle: Battle) -> Iterator[Task]:
        if_silent = f"{NEVER_PLAYED} {self.if_never_played(campaign, battle)}"
        sides = campaign.game.sides
        teams = sides.teams_among(yet_to_pick(sides, battle))
        unpicked = one_of_each([campaign.players[player] for player in team] for team in teams)
        for player in battle.players:
            task = Task(
                key=TaskKey(self.kind, subject=battle.id, player=player),
                title=sentence(self.title(campaign, battle)),
                owners=(player,),
                offers=_offers(sides, battle, player),
                waits=player not in absentees(battle),
                default=NotPlaying(),
                if_silent=if_silent,
                clock=TaskKey(self.kind, subject=battle.id).id,
                subject=battle.id,
            )
            if unpicked:
                task = withholding(task, Report, f"A force has yet to be picked, by {unpicked}.", "AR-15")
            yield task

    def file(self, context: Context[SectorWar], report: BattleReport) -> None:
        super().file(context, _noting_the_trapped(context.game, context.game.battle(context.subject), report))

    def judge(self, campaign: Campaign[SectorWar], battle: Battle, report: BattleReport) -> Verdict[BattleResult]:
        game = campaign.game
        outcome = outcome_of(game, battle, report)
        return Verdict(result_of(game, campaign.players, outcome), workings_of(game, campaign.players, outcome))

    def was_fought(self, report: BattleReport) -> bool:
        return not report.conceded

    def who_played(self, game: SectorWar, battle: Battle, filing: Filing[BattleReport, BattleResult]) -> Party:
        """Leaves out an ally who brought no force (AR-27)."""
        assert filing.report
        sharers = score_battle(game, battle, filing.report).cp
        return tuple(player for player in battle.players if player in sharers)

    def is_abandoned(self, game: SectorWar, battle: Battle) -> bool:
        return is_called_off(battle, game.sides)

    def advance(self, context: Context[SectorWar]) -> None:
        """Does nothing: the battle phase concludes each battle, since retreats must come between one and the next."""

    def accept(
        self, context: Context[SectorWar], battle: Battle, report: BattleReport, accepted: Accepted | None
    ) -> None:
        result, workings = self.judge(context.campaign, battle, report)
        context.emit(ResultAccepted(battle.id, result, accepted), *workings)
        self.settle(context, battle, report, result)

    def settle(self, context: Context[SectorWar], battle: Battle, report: BattleReport, result: BattleResult) -> None:
        outcome = outcome_of(context.game, battle, report)
        taker = conqueror(context.game, outcome)
        for losses in outcome.losses:
            suffer(context.game, losses)
        for player, cp in outcome.score.cp.items():
            reason = BattleRewarded(result.place, has_won=player in outcome.score.winner.party)
            LEDGER.post(context, player, reason, {CP: cp})
        if taker:
            take_system(context, taker, battle.system)
        losers = outcome.score.loser.party
        # A party whose enemy conceded has not fought, and can still take the system next turn (AR-13).
        _close_battle(context.game, battle, fighters=losers if report.conceded else battle.players, leavers=losers)

    def never_played(
        self, context: Context[SectorWar], battle: Battle, filing: Filing[BattleReport, BattleResult] | None
    ) -> None:
        world = context.game.world
        if battle.is_skirmish:
            super().never_played(context, battle, filing)
            return
        holders, leavers = who_gives_ground(world, battle, ready_players(context.game.sides, battle, filing))
        system = world.chart.name(battle.system)
        context.emit(BattleWentUnplayed(context.people(battle.players), system, context.people(holders)))
        if holders:
            _close_battle(context.game, battle, fighters=leavers, leavers=leavers, is_forfeit=True)
        else:
            _close_battle(context.game, battle, fighters=(), leavers=leavers)

    def remove(self, context: Context[SectorWar], battle: Battle) -> None:
        _close_battle(context.game, battle, fighters=(), leavers=())

    def before_withdrawal(self, context: Context[SectorWar], player: str) -> None:
        # One battle's losses can change another's, so they are settled in the same order as in the battle phase.
        self.accept_if_ending(context, player)
        for battle in self.open_battles(context.game).values():
            filing = context.game.filings.get(battle.id)
            if player in battle.players and filing and filing.stands:
                self.conclude(context, battle)

    def call_off(self, context: Context[SectorWar], battle: Battle, leaver: str) -> None:
        world = context.game.world
        context.emit(BattleDeserted(context.people(battle.players), place_of(world, battle)))
        if battle.is_skirmish:
            _leave_skirmish(world, battle, leaver)
            return
        clash = world.clashes[battle.system]
        clash.battle = None
        # A partner of the leaver fights it afresh.
        clash.queue.insert(0, battle.parties)

    def wind_up(self, context: Context[SectorWar]) -> None:
        self.close_reports(context)
        for skirmish in list(context.game.world.skirmishes.values()):
            self._wind_up_battle(context, skirmish)
        context.game.world.skirmishes = {}
        for clash in list(context.game.world.clashes.values()):
            # A clash that a leaver has left to one party has nothing more to come, unless that party is retreating.
            if len(clash.parties) > 1 or clash.routs:
                self._wind_up_clash(context, clash)

    def _wind_up_clash(self, context: Context[SectorWar], clash: Clash) -> None:
        game = context.game
        system = game.world.chart.name(clash.system)
        if clash.battle:
            self._wind_up_battle(context, clash.battle)
        make_all_retreats(context, clash)
        if clash.queue or clash.stage != "battles":
            context.emit(LaterBattlesCalledOff(system))
        close_clash(game, clash)

    def _wind_up_battle(self, context: Context[SectorWar], battle: Battle) -> None:
        game = context.game
        filing = game.filings.get(battle.id)
        if filing and filing.stands:
            self.conclude(context, battle)
        else:
            game.filings.pop(battle.id, None)
            context.emit(BattleCutShort(context.people(battle.players), place_of(game.world, battle)))


def _offers(sides: Sides, battle: Battle, player: str) -> tuple[type[Action], ...]:
    offers: list[type[Action]] = [Report, PickForce]
    if not battle.readiness.get(player):
        offers.append(Ready)
    offers.append(NotPlaying)
    # Any ally may concede, but of a major faction and a minor one only the major.
    if sides.are_friends(player, battle.party_of(player)[0]):
        offers.append(Concede)
    return tuple(offers)


def _close_battle(
    game: SectorWar, battle: Battle, *, fighters: Party, leavers: Party, is_forfeit: bool = False
) -> None:
    """Marks the fighters' ships as busy this turn, and sets the leavers retreating. A skirmish does neither."""
    world = game.world
    if battle.is_skirmish:
        del world.skirmishes[battle.id]
        return
    for player in fighters:
        change_fleets_at(world.armadas[player], [battle.system], lambda fleet: kept_busy(fleet, game.turn))
    clash = world.clashes[battle.system]
    clash.battle = None
    clash.routs = {
        player: PendingRetreat(battle.party_of(player), forfeits=is_forfeit and is_trapped(game, battle, player))
        for player in leavers
        if fleets_at(world, player, battle.system)
    }


def _leave_skirmish(world: World, skirmish: Battle, leaver: str) -> None:
    """Drops a leaver's skirmish, unless an ally of theirs was in it, who fights it afresh."""
    first, second = (tuple(player for player in party if player != leaver) for party in skirmish.parties)
    if first and second:
        world.skirmishes[skirmish.id] = Battle(skirmish.id, system="", parties=(first, second))
    else:
        del world.skirmishes[skirmish.id]


def close_clash(game: SectorWar, clash: Clash) -> None:
    """Drops a clash before its end. Its sealed bids go unpaid, since bids are paid only when they are revealed."""
    game.sealed_wagers.pop(clash.system, None)
    del game.world.clashes[clash.system]


BATTLES = SystemBattles()
