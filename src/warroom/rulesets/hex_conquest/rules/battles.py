"""The part that takes each battle from its call for help to a final report, which then waits its turn (HX-10)."""

from collections.abc import Hashable, Iterator
from typing import Annotated

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.exports import Fixture
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.results import Accepted
from warroom.engine.state import Campaign
from warroom.engine.tasks import Caution, Task, TaskKey
from warroom.engine.text import count, quoted
from warroom.engine.view import View
from warroom.kit.battles import NEVER_PLAYED, Battles, Verdict, for_the_gamesmaster
from warroom.kit.filings import Filing, ViewWithBattles
from warroom.kit.readiness import NotPlaying, Ready, alone_ready, is_called_off
from warroom.rulesets.hex_conquest.rules import calls_for_help, leavers
from warroom.rulesets.hex_conquest.rules.battle_results import fighters_in, verdict
from warroom.rulesets.hex_conquest.rules.calls_for_help import CallHelp, NoHelp, RollArrivals
from warroom.rulesets.hex_conquest.rules.events.battles import ResultReceived, SectorResult
from warroom.rulesets.hex_conquest.rules.forces import forces_in
from warroom.rulesets.hex_conquest.rules.holdings import unit_rows
from warroom.rulesets.hex_conquest.rules.state import DRAW, Battle, BattleReport, HexConquest, Loss
from warroom.rulesets.hex_conquest.rules.units import MOST_UNITS, Unit
from warroom.rulesets.hex_conquest.rules.unplayed_battles import (
    if_called_off_later,
    if_called_off_now,
    stakes_of,
)
from warroom.rulesets.hex_conquest.rules.view import HexConquestView

_REMEMBERED_TASKS: dict[Hashable, tuple[Task, ...]] = {}
_MOST_REMEMBERED = 1024


class Report(Action, frozen=True, tag="report"):
    """Lists only the units that lost something. Allies who won are named by the first of them."""

    label = "Report the result"
    winner: Annotated[str, one_of("results", "Who won")]
    losses: Annotated[tuple[Loss, ...], about("Losses", max_length=2 * MOST_UNITS)] = ()

    @classmethod
    def choices(cls, view: HexConquestView, subject: str) -> dict[str, Choices]:
        battle = view.game.world.battle(subject)
        results = {party[0]: view.names(party) for party in (battle.attacking, battle.defending)} | {DRAW: "A draw"}
        fighters = {key: str(unit) for key, unit in fighters_in(view.game, battle).items()}
        return {
            "results": Choices(results, lambda _: "Say which side won, or that it was a draw.", "HX-14"),
            "fighters": Choices(fighters, lambda key: f"Unit {quoted(key)} is not in this battle.", "HX-13"),
        }

    def check(self, view: HexConquestView, subject: str) -> None:
        fighters = fighters_in(view.game, view.game.world.battle(subject))
        seen = set()
        for loss in self.losses:
            if loss.unit in seen:
                raise Refusal(f"{fighters[loss.unit]} is listed twice.", "HX-13")
            seen.add(loss.unit)
            _check_loss(fighters[loss.unit], loss)

    def apply(self, context: Context[HexConquest]) -> None:
        BATTLES.file(context, BattleReport(self.winner, self.losses))


Settle = for_the_gamesmaster(Report)


def _check_loss(unit: Unit, loss: Loss) -> None:
    if loss.models_lost > unit.models:
        raise Refusal(f"{unit} has {count(unit.models, 'model')}, so it cannot lose {loss.models_lost}.", "HX-13")
    if loss.points_left and loss.models_lost == unit.models:
        raise Refusal(f"{unit} has lost every model, so it is worth nothing.", "HX-13")
    if loss.points_left and loss.points_left > unit.points:
        raise Refusal(f"{unit} was worth {count(unit.points, 'point')}, and losses cannot raise that.", "HX-13")


class HexBattles(Battles[HexConquest, Battle, BattleReport, SectorResult]):
    """A battle stays on the map, even with a final report, until the battles phase gives that its effect."""

    report_action = Report
    settle_action = Settle
    other_actions = (Ready, NotPlaying, CallHelp, NoHelp, RollArrivals)

    def open_battles(self, game: HexConquest) -> dict[str, Battle]:
        return {battle.id: battle for battle in game.world.battles.values()}

    def title(self, campaign: Campaign[HexConquest], battle: Battle) -> str:
        return f"the battle at {campaign.game.ground.name(battle.sector)}"

    def judge(self, campaign: Campaign[HexConquest], battle: Battle, report: BattleReport) -> Verdict[SectorResult]:
        return verdict(campaign.game, battle, report, campaign.players)

    def tasks(self, campaign: Campaign[HexConquest]) -> Iterator[Task]:
        game = campaign.game
        for battle in game.world.battles.values():
            yield from calls_for_help.tasks(game, battle)
            if battle.id in game.filings:
                yield from self.report_tasks(campaign, battle)
            elif battle.is_to_be_played:
                yield from self._tasks_before_a_report(campaign, battle)

    def _tasks_before_a_report(self, campaign: Campaign[HexConquest], battle: Battle) -> tuple[Task, ...]:
        """Remembers them, since every move on the map lists the tasks of every battle."""
        game = campaign.game
        depends_on = (battle.id, game.phase, stakes_of(game, battle, campaign.players), *battle.readiness.items())
        tasks = _REMEMBERED_TASKS.get(depends_on)
        if tasks is None:
            tasks = (*self.playing_tasks(campaign, battle), *self.report_tasks(campaign, battle))
            if len(_REMEMBERED_TASKS) >= _MOST_REMEMBERED:
                _REMEMBERED_TASKS.clear()
            _REMEMBERED_TASKS[depends_on] = tasks
        return tasks

    def playing_tasks(self, campaign: Campaign[HexConquest], battle: Battle) -> Iterator[Task]:
        stakes = stakes_of(campaign.game, battle, campaign.players)
        for player in battle.players:
            is_ready = battle.readiness.get(player)
            if_backing_out = if_called_off_later(stakes, battle.readiness | {player: False})
            yield Task(
                key=TaskKey("battle", subject=battle.id, player=player),
                title=f"The battle at {stakes.place}",
                owners=(player,),
                offers=(Report, NotPlaying) if is_ready else (Report, Ready, NotPlaying),
                # A game may be played at once, but holds nobody up until the aggression phase is over.
                waits=campaign.game.phase == "battles" and is_ready is not False,
                default=NotPlaying(),
                if_silent=f"{NEVER_PLAYED} {if_called_off_later(stakes, battle.readiness)}",
                warnings=(Caution(NotPlaying, f"Say that you cannot play this game? {if_backing_out}"),),
                clock=f"battle-{battle.id}",
                subject=battle.id,
            )

    def if_never_played(self, campaign: Campaign[HexConquest], battle: Battle) -> str:
        stakes = stakes_of(campaign.game, battle, campaign.players)
        ready_alone = alone_ready(battle, campaign.game.filings.get(battle.id), sides=campaign.game.sides)
        outcome = if_called_off_now(stakes, only_attackers_are_ready=ready_alone in battle.attacking)
        return f"Nobody takes losses. {outcome}"

    def is_abandoned(self, game: HexConquest, battle: Battle) -> bool:
        return battle.result is None and is_called_off(battle, game.sides)

    def advance(self, context: Context[HexConquest]) -> None:
        super().advance(context)
        for battle in context.game.world.battles.values():
            if battle.wants_roll:
                calls_for_help.roll_arrivals(context, battle)

    def accept(
        self, context: Context[HexConquest], battle: Battle, report: BattleReport, accepted: Accepted | None
    ) -> None:
        battle.result = report
        if accepted:
            context.emit(ResultReceived(context.game.ground.name(battle.sector), accepted))

    def never_played(
        self, context: Context[HexConquest], battle: Battle, filing: Filing[BattleReport, SectorResult] | None
    ) -> None:
        is_forfeited = alone_ready(battle, filing, sides=context.game.sides) in battle.attacking
        report = BattleReport(battle.attacker if is_forfeited else battle.defender, was_played=False)
        self.accept(context, battle, report, Accepted("never_played") if filing else None)

    def before_withdrawal(self, context: Context[HexConquest], player: str) -> None:
        super().before_withdrawal(context, player)
        leavers.apply_final_results(context, player)

    def withdraw(self, context: Context[HexConquest], player: str) -> None:
        super().withdraw(context, player)
        for battle in context.game.world.battles.values():
            if player in battle.to_ask:
                calls_for_help.ask(context.game, battle, battle.to_ask)

    def call_off(self, context: Context[HexConquest], battle: Battle, leaver: str) -> None:
        leavers.leave_battle(context, battle, leaver)

    def wind_up(self, context: Context[HexConquest]) -> None:
        """Makes every report final, and notes any forfeit. No more arrivals are rolled."""
        self.close_reports(context)
        super().advance(context)

    def why_over(self, view: View[ViewWithBattles], key: TaskKey) -> str:
        if key.kind == "arrivals":
            return key.why_past(view.turn) or "that game turn has been rolled"
        return super().why_over(view, key)

    def fixtures(self, view: HexConquestView) -> list[Fixture]:
        return [_fixture(view, battle) for battle in view.game.world.battles.values() if battle.is_to_be_played]


BATTLES = HexBattles()


def _fixture(view: HexConquestView, battle: Battle) -> Fixture:
    ground = view.game.ground
    verb = "attack" if battle.allied_assaults else "attacks"
    title = f"{view.names(battle.attacking)} {verb} {view.names(battle.defending)} at {ground.name(battle.sector)}"
    notes = []
    if terrain_note := ground.note(battle.sector):
        notes.append(terrain_note)
    if battle.called:
        called = calls_for_help.called_units(view.game, battle).values()
        names = (calls_for_help.called_name(battle, view.players[player], unit) for player, unit in called)
        notes.append(f"Called as help: {', '.join(map(str, names))}")
    forces = forces_in(view.game.world, battle)
    rows = [row for player, units in forces.items() for row in unit_rows(player, "", units)]
    return Fixture(battle.id, title, battle.players, tuple(notes), rows)
