"""A Sea Zones campaign to try rules on. Ana is the challenger unless a test says otherwise."""

import msgspec

from tests.rulesets.table import PRIZED, SUNK, BaseTable
from warroom.club.members import Join
from warroom.club.sides import NameSides, PlaceOnSide
from warroom.engine.state import GAMESMASTER, GUEST
from warroom.engine.text import plain
from warroom.kit.confirmation import Confirm
from warroom.kit.lobby import Start
from warroom.rulesets.sea_zones import RULESET
from warroom.rulesets.sea_zones.rules.battle import GameOver
from warroom.rulesets.sea_zones.rules.challenges import Challenge
from warroom.rulesets.sea_zones.rules.choosing_objectives import ChooseSecrets, Declare
from warroom.rulesets.sea_zones.rules.forces import PickForce
from warroom.rulesets.sea_zones.rules.invitations import Accept, AcceptAndBid
from warroom.rulesets.sea_zones.rules.ledger import XP, rp_of, xp_of
from warroom.rulesets.sea_zones.rules.lobby import EnterFleet
from warroom.rulesets.sea_zones.rules.objectives import DECLARED
from warroom.rulesets.sea_zones.rules.reporting import Report
from warroom.rulesets.sea_zones.rules.state import Loss, NewModel

THREE = ("Ana", "Ben", "Cleo")
FOUR = (*THREE, "Dev")
SIX = (*FOUR, "Elin", "Femi")
NONE = (0,) * 6
# Objectives that do nothing unless a report claims them.
IDLE_DECLARED = ("capture_terrain", "breakthrough")
IDLE_SECRET = ("photographic_recon", "air_superiority", "hit_and_run", "control_center")


def ship(name, size="medium", points=100, hull=4, **more):
    return NewModel(name=name, size=size, points=points, hull=hull, **more)


def usual_fleet(initial):
    """400 points. For the initial "a": a_ship 180, a_cruiser 60, a_airship 85, and the 25-point frigates a1 to a3."""
    return [
        ship(f"{initial}_ship", "large", 180, 8),
        ship(f"{initial}_cruiser", "medium", 60, 4),
        ship(f"{initial}_airship", "medium", 85, 4),
        *(ship(f"{initial}{n}", "small", 25, 2, model_class="Frigate") for n in (1, 2, 3)),
    ]


class Table(BaseTable):
    usual_face = None

    def __init__(self, players=("Ana", "Ben"), fleets=None, start=True, xp=10, sides=0, **house_rules):
        """`fleets` replace the usual ones, and then there are 2,000 points to pay for each.

        With a number of `sides`, the players are dealt to them in turn.
        """
        fleets = fleets or {}
        starting_points = 2000 if fleets else 500
        super().__init__(RULESET, {"starting_xp": xp, "starting_points": starting_points} | house_rules)
        for name in players:
            self.do(GUEST, Join(name))
            models = fleets.get(name) or usual_fleet(name[0].lower())
            self.do(name, EnterFleet("Northern Reach", tuple(models)))
        if sides:
            self.do(GAMESMASTER, NameSides(("Red", "Blue", "Green")[:sides]))
            for index, name in enumerate(players):
                self.do(GAMESMASTER, PlaceOnSide(self.seat(name), f"s{index % sides + 1}"))
        if start:
            self.do(GAMESMASTER, Start())

    @property
    def encounter(self):
        return list(self.game.encounters.values())[-1]

    def name(self, player):
        return self.campaign.players[player].name

    def xp(self):
        return {self.name(player): xp_of(self.game, player) for player in self.game.fleets}

    def rp(self, name):
        return rp_of(self.game, self.seat(name))

    def grant_xp(self, name, xp):
        self.game.accounts[self.seat(name)].add(XP, "SZ-33", xp)

    def player(self, name):
        return self.campaign.players[self.seat(name)]

    def party(self, name):
        return self.encounter.parties[self.seat(name)]

    def awaited(self):
        return [self.name(player) for player in self.encounter.awaited]

    def if_silent(self, name):
        return next(plain(task.if_silent) for task in self.view(name).tasks if task.waits)

    def warning(self, name, action):
        view = self.view(name)
        return plain(action.warning_for(view, next(task for task in view.tasks if action in task.offers)))

    def challenge(self, size="tactical", opponents=("Ben",), challenger="Ana", **more):
        self.do(challenger, Challenge(size, tuple(map(self.seat, opponents)), **more))

    def meet(self, size="tactical", opponents=("Ben",), challenger="Ana", **more):
        self.challenge(size, opponents, challenger, **more)
        for name in opponents:
            self.do(name, AcceptAndBid() if more.get("bid") else Accept())

    def go_to(self, step, forces=None, aims=None):
        """Plays on with whole fleets or `forces`, with `aims` or idle objectives, and otherwise by the defaults."""
        encounter = self.encounter
        while encounter.step != step:
            player = encounter.awaited[0]
            task = next(task for task in self.view(player).tasks if task.waits and task.subject == encounter.id)
            self.do(player, self._answer(task, encounter, self.name(player), forces or {}, aims or {}), task.id)

    def _answer(self, task, encounter, name, forces, aims):
        size = self.game.settings.size(encounter.size)
        wanted = aims.get(name, "").split()
        victim = f":{encounter.opponents(self.seat(name))[0]}" if encounter.has_several_opponents else ""
        declared = [aim for aim in wanted if aim.partition(":")[0] in DECLARED]

        def filled(picks, idle, number):
            return tuple(dict.fromkeys([*picks, *(aim + victim for aim in idle)]))[:number]

        if task.kind == "force":
            offered = PickForce.choices(self.view(name), encounter.id)["fit"].labels
            return PickForce(self.ids(forces[name]) if name in forces else tuple(offered))
        if task.kind in ("declare", "counter"):
            return Declare(filled(declared, IDLE_DECLARED, size.declared))
        if task.kind == "secret":
            return ChooseSecrets(filled([aim for aim in wanted if aim not in declared], IDLE_SECRET, size.secret))
        return GameOver() if task.kind == "battle" else task.default

    def report(self, fates, kind=Report, exited="", painted="", conceded="", **claims):
        """A fate is damage, SUNK or PRIZED, alone or with the name of whoever is credited."""
        fielded = {model.name: model for model in self.encounter.fielded().values()}
        losses = []
        for name, fate in fates.items():
            fate, by = fate if isinstance(fate, tuple) else (fate, None)
            damage = {SUNK: fielded[name].hull, PRIZED: 0}.get(fate, fate)
            losses.append(Loss(fielded[name].id, damage, fate == PRIZED, by and self.seat(by)))
        painted, conceded = (tuple(map(self.seat, names.split())) for names in (painted, conceded))
        return kind(
            tuple(losses),
            tuple(fielded[name].id for name in exited.split()),
            painted=painted,
            conceded=conceded,
            **claims,
        )

    def finish(self, fates, **claims):
        self.go_to("report")
        first, *others = (team[0] for team in self.encounter.teams)
        self.do(first, self.report(fates, **claims))
        for other in others:
            self.do(other, Confirm())

    def play(self, fates, size="tactical", opponents=("Ben",), forces=None, aims=None, **claims):
        self.meet(size, opponents)
        self.go_to("report", forces, aims)
        self.finish(fates, **claims)
        return self

    def recorded(self, kind, subject="all"):
        found = {
            record.number: record.data for record in self.records if (record.kind, record.subject) == (kind, subject)
        }
        return [msgspec.json.decode(data) for data in found.values()]

    def scores(self, part):
        """From the last report, by name: "grade", or the total of "vp" or "xp"."""
        scores = self.recorded("report")[-1]["verdict"]["scores"]
        return {score["player"]["name"]: score[part] if part == "grade" else score[part]["total"] for score in scores}


def holding(*points, **options):
    """Up to six players, with 30 XP and those Control Points."""
    names = SIX[: len(points)]
    table = Table(names, xp=30, **options)
    for name, held in zip(names, points, strict=True):
        table.fleet(name).control = {"Middle Sea": held} if held else {}
    return table


def at(step, size="tactical", zone=None, players=("Ana", "Ben"), aims=None, **options):
    """An Encounter between all the players, which has come to that step."""
    table = Table(players, **options)
    table.meet(size, players[1:], zone=zone)
    table.go_to(step, aims=aims)
    return table


def winners(table):
    return table.campaign.outcome and [table.name(player) for player in table.campaign.outcome.winners]


def duel(ana_scores, ben_scores, size="epic", conceded="", **house_rules):
    """Each sinks one ship worth exactly those points. The forces are otherwise made up to the same size."""
    fleets = {}
    fates = {}
    for name, lost in (("Ana", ben_scores), ("Ben", ana_scores)):
        fleets[name] = [ship(f"{name}_safe", points=400 - lost)]
        if lost:
            fleets[name].append(ship(f"{name}_lost", points=lost))
            fates[f"{name}_lost"] = SUNK
        else:
            fates[f"{name}_safe"] = 1
    return Table(fleets=fleets, **house_rules).play(fates, size, conceded=conceded)
