"""One battle: its report, and what the result does (AR-16 to AR-18)."""

from collections.abc import Callable, Iterator
from typing import Annotated, NamedTuple

from msgspec.structs import replace

from warroom.engine.actions import Action, Choices
from warroom.engine.context import Context
from warroom.engine.fields import about, one_of
from warroom.engine.refusal import Refusal
from warroom.engine.state import Campaign
from warroom.engine.tasks import Task, Withheld
from warroom.engine.text import listed, plain, sentence
from warroom.engine.working import Term, Working
from warroom.kit import reports
from warroom.kit.readiness import is_called_off
from warroom.rulesets.sector_war.rules import unplayed
from warroom.rulesets.sector_war.rules.fleets import fleets_at, name_of
from warroom.rulesets.sector_war.rules.forces import PickForce, available, force_of
from warroom.rulesets.sector_war.rules.losses import Losses, losses_in_words, losses_of, suffer
from warroom.rulesets.sector_war.rules.movement import keep_busy
from warroom.rulesets.sector_war.rules.scoring import Score, destroyed, score
from warroom.rulesets.sector_war.rules.state import (
    MOST_OWNED,
    Battle,
    Clash,
    Hit,
    Position,
    Result,
    Rout,
    SectorWar,
    Side,
    Tokens,
    Unit,
    World,
)
from warroom.rulesets.sector_war.rules.unplayed import NotPlaying, Ready
from warroom.rulesets.sector_war.rules.view import SectorWarView


class Verdict(NamedTuple):
    score: Score
    losses: list[Losses]
    headline: str
    workings: tuple[Working, ...]


def _fielded(position: Position, battle: Battle) -> list[Unit]:
    return [unit for side in battle.sides for unit in force_of(position, battle, side)]


def is_trapped(position: Position, battle: Battle, player: str) -> bool:
    return not unplayed.ways_out(position.world, battle, player)


def _damage_carried(
    world: World, units: list[Unit], losses: list[Losses], names: Callable[[Side], str]
) -> Iterator[Working]:
    fielded = {unit.id for unit in units}
    for each in losses:
        if ships := [ship for fleet in each.fleets for ship in fleet.ships if ship.damage and ship.id in fielded]:
            terms = tuple(Term(name_of(world, ship), str(ship.damage), "AR-17") for ship in ships)
            yield Working(f"Damage on ships of {names((each.player,))}", sum(ship.damage for ship in ships), terms)


def verdict(position: Position, battle: Battle, result: Result, names: Callable[[Side], str]) -> Verdict:
    world, scored = position.world, score(position, battle, result, names)
    assert scored.winner
    fielded = _fielded(position, battle)
    kills = {unit.id for unit in destroyed(world, fielded, result)}
    trapped = [each for each in result.trapped if is_trapped(position, battle, each)]
    kills |= {unit.id for player in trapped for unit in available(world, battle, player)}
    damage = {hit.ship: hit.damage for hit in result.hits}
    losses = [losses_of(world, player, kills, damage) for player in battle.players]
    wins = "wins" if len(scored.winner) == 1 else "win"
    how = ", as the enemy concedes" if result.conceded else ""
    cp = listed(f"{cp} CP to {names((player,))}" for player, cp in scored.cp.items())
    headline = f"{names(scored.winner)} {wins} at {world.chart.name(battle.system)} by {scored.margin}{how}: {cp}"
    headline += f". With nowhere to go, every fleet of {names(tuple(trapped))} there is lost" if trapped else ""
    gone = (each.working(world, names((each.player,))) for each in losses if each.gone)
    workings = (*gone, *_damage_carried(world, fielded, losses, names), *scored.workings)
    return Verdict(scored, losses, headline + losses_in_words(world, losses), workings)


def aftermath(view: SectorWarView, battle: Battle, judged: Verdict) -> str:
    """Say where the losers' fleets go, which the headline leaves out (AR-18)."""
    assert judged.score.winner
    sentences = []
    for losses in judged.losses:
        if losses.player in judged.score.winner or all(fleet.at != battle.system for fleet in losses.fleets):
            continue
        if is_trapped(view.game, battle, losses.player):
            sentences.append(f"{view.players[losses.player]} has nowhere to go, and stays.")
        else:
            sentences.append(f"{view.players[losses.player]} retreats.")
    return " ".join(sentences)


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
        world, battle = view.game.world, view.game.battle(subject)
        fielded = _fielded(view.game, battle)

        def of(kind: str) -> Choices:
            labels = {unit.id: name_of(world, unit) for unit in fielded if world.cards[unit.card].kind == kind}
            return Choices(labels, lambda _: f"That {kind} is not in this battle. A force may have changed.", "AR-15")

        sides = {side[0]: view.names(side) for side in battle.sides}
        why_not = "Name one of the two sides."
        return {"ships": of("ship"), "squadrons": of("squadron"), "sides": Choices(sides, lambda _: why_not, "AR-16")}

    @property
    def result(self) -> Result:
        return Result(self.hits, self.squadrons_lost, self.tokens, self.second, self.conceded)

    def check(self, view: SectorWarView, subject: str) -> None:
        if len({hit.ship for hit in self.hits}) + len({each.side for each in self.tokens}) < len(
            self.hits + self.tokens
        ):
            raise Refusal("A ship, or a side's tokens, is in the report twice.", "AR-16")
        if not score(view.game, view.game.battle(subject), self.result, view.names).winner:
            raise Refusal("The scores are level, so say who was the second player.", "AR-16")

    def apply(self, context: Context[SectorWar]) -> None:
        _file(context, self.result)


def _noting_the_trapped(position: Position, battle: Battle, result: Result) -> Result:
    conceding = battle.side_of(result.conceded) if result.conceded else ()
    return replace(result, trapped=tuple(each for each in conceding if is_trapped(position, battle, each)))


def _file(context: Context[SectorWar], result: Result) -> None:
    battle = context.game.battles[context.subject]
    result = _noting_the_trapped(context.game, battle, result)
    judged = verdict(context.game, battle, result, context.names)
    reports.file(context, result, battle.players, judged.headline, judged.workings)


class Settle(Report, frozen=True, tag="settle"):
    """The gamesmaster's own report, which needs no confirming."""

    label = "Enter the result"


class Concede(Action, frozen=True, tag="concede"):
    """A report with no losses, which the others confirm. A game conceded at the table is reported with its damage."""

    label = "Concede without a game"

    @classmethod
    def warning_for(cls, view: SectorWarView, task: Task | None) -> str:
        assert task
        battle = view.game.battle(task.subject)
        result = _noting_the_trapped(view.game, battle, Result(conceded=view.me))
        judged = verdict(view.game, battle, result, view.names)
        return plain(f"Concede? {judged.headline}. {aftermath(view, battle, judged)}").strip()

    def apply(self, context: Context[SectorWar]) -> None:
        _file(context, Result(conceded=context.player_id))


def advance(context: Context[SectorWar], clash: Clash, battle: Battle) -> None:
    filing = context.game.filings.get(battle.id)
    if filing and filing.how:
        del context.game.filings[battle.id]
        if filing.report:
            settle(context, clash, battle, filing.report, filing.how)
        else:
            _never_played(context, clash, battle, filing)
    elif not filing and is_called_off(battle, len(battle.players)):
        _never_played(context, clash, battle, None)


def settle(context: Context[SectorWar], clash: Clash, battle: Battle, result: Result, how: str) -> None:
    """Give a final result its effect. `how` says how it became final."""
    world, judged = context.game.world, verdict(context.game, battle, result, context.names)
    if not result.conceded:
        context.played.append(battle.players)
    context.log(f"Result ({how}): {judged.headline}.", "AR-16", *judged.workings, loud=True)
    for losses in judged.losses:
        suffer(context, losses)
        world.armadas[losses.player].book("Battles", judged.score.cp[losses.player])
    assert judged.score.winner
    losers = battle.enemy_of(judged.score.winner[0])
    _conclude(context, clash, losers if result.conceded else battle.players, losers, forfeits=False)


def _never_played(
    context: Context[SectorWar], clash: Clash, battle: Battle, filing: reports.Filing[Result] | None
) -> None:
    world = context.game.world
    holders, leavers = unplayed.outcome(world, battle, unplayed.ready_players(battle, filing))
    text = f"The battle at {world.chart.name(battle.system)} was never played."
    if holders:
        context.log(f"{text} Only {context.names(holders)} was ready.", "CO-2")
        _conclude(context, clash, leavers, leavers, forfeits=True)
    else:
        context.log(f"{text} Whoever moved in goes back.", "CO-2")
        _conclude(context, clash, (), leavers, forfeits=False)


def _conclude(context: Context[SectorWar], clash: Clash, fighters: Side, leavers: Side, *, forfeits: bool) -> None:
    world, battle, clash.battle = context.game.world, clash.battle, None
    assert battle
    for armada in (world.armadas[player] for player in fighters):
        armada.fleets = tuple(keep_busy(f, context.game.turn) if f.at == clash.system else f for f in armada.fleets)
    clash.routs = {
        each: Rout(battle.side_of(each), forfeits and is_trapped(context.game, battle, each))
        for each in leavers
        if fleets_at(world, each, clash.system)
    }


def tasks(campaign: Campaign[SectorWar], battle: Battle) -> Iterator[Task]:
    filing = campaign.game.filings.get(battle.id)
    title = f"the battle at {campaign.game.world.chart.name(battle.system)}"
    ready = unplayed.ready_players(battle, filing)
    if_never_played = unplayed.forecast(campaign.game.world, battle, ready, campaign.players)
    if not filing:
        for player in battle.players:
            yield _players_task(campaign, battle, player, title, if_never_played)
    yield from reports.tasks(campaign, battle.id, title, Report, Settle, if_never_played=if_never_played)


def _players_task(campaign: Campaign[SectorWar], battle: Battle, player: str, title: str, if_never_played: str) -> Task:
    offers: list[type[Action]] = []
    withheld = []
    if unpicked := listed(campaign.players[each] for each in battle.players if each not in battle.forces):
        withheld.append(Withheld(Report, f"A force has yet to be picked, by {unpicked}.", "AR-15"))
    else:
        offers.append(Report)
    offers.append(PickForce)
    if not battle.readiness.get(player):
        offers.append(Ready)
    offers.append(NotPlaying)
    if player == battle.side_of(player)[0]:
        offers.append(Concede)
    return Task(
        id=f"battle-{battle.id}-{player}",
        title=sentence(title),
        owners=(player,),
        offers=tuple(offers),
        withheld=tuple(withheld),
        waits=battle.readiness.get(player) is not False,
        default=NotPlaying(),
        if_silent=f"{reports.NEVER_PLAYED} {if_never_played}",
        clock=f"battle-{battle.id}",
        subject=battle.id,
    )
