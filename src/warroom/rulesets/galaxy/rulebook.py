"""The rules as players read them, with this campaign's numbers. ◆ opens a ruling of ours."""

from warroom.engine.rulebook import Chapter, Rule, Rulebook, common_rules
from warroom.engine.text import count, ordinal
from warroom.rulesets.galaxy.rules.news import MOST_BROADCASTS
from warroom.rulesets.galaxy.rules.settings import HouseRules

CREDIT = (
    "Galaxy follows Galaxy of Damnation, the Warhammer 40,000 campaign by Gary James, David Capon, Gareth Hamilton "
    "and Aaron Tunney. The design is theirs. The wording and the rulings marked ◆ are Warroom's, and so are the usual "
    "planet, mission and self-defence tables, which a gamesmaster who owns the guide can replace."
)


def rulebook(rules: HouseRules) -> Rulebook:
    chapters = (_chart, _turn, _conflicts, _battle, _absence, _news, _purchases, common_rules)
    return Rulebook(CREDIT, tuple(chapter(rules) for chapter in chapters))


def _on(face: int | None) -> str:
    return "never" if face is None else "6" if face == 6 else f"{face}+"


def _chart(rules: HouseRules) -> Chapter:
    worlds = "\n".join(
        f"{roll}: {world.name}, {world.cp} CP, resists {_on(world.resists_on)}, calls {_on(world.calls_on)}"
        for roll, world in enumerate(rules.worlds, 3)
    )
    return Chapter(
        "The chart",
        (
            Rule(
                "GX-1",
                "Locations",
                "Warp routes join the numbered locations, and gates join a few distant ones. ◆ The chart has "
                f"{rules.locations_each} locations for each player. Your fleet starts at a home planet of "
                f"{count(rules.home_cp, 'campaign point')} (CP), dealt in secret.",
            ),
            Rule(
                "GX-2",
                "What you know",
                "Planets, owners, purchases and fleets are secret. Your map shows what you learned and in which turn, "
                "and things may have changed since. You may share it. ◆ Locations and routes are public. Shared "
                "intelligence keeps its age, and replaces only what is from an earlier turn.",
            ),
            Rule(
                "GX-3",
                "Planets",
                "The first visit rolls a planet on 2D6. A 2 or a 12 is a mixed world of two other types. When it is "
                "invaded, its natives roll a D6 to resist and another to call for help. ◆ For a mixed world, a 2, a 12 "
                "or a repeat is rolled again. It is worth the mean, rounded up, and reacts as the first type. A home "
                f"planet has no natives.\n{worlds}",
            ),
        ),
    )


def _turn(rules: HouseRules) -> Chapter:
    return Chapter(
        "The turn",
        (
            Rule(
                "GX-4",
                "Its order",
                "Conflicts, results, purchases, and then sealed moves, so that you are briefed in time to arrange a "
                "game. The first turn is only a move. ◆ Planets change hands, and fleets back off, all at once in the "
                "results.",
            ),
            Rule(
                "GX-5",
                "Moving",
                f"Probes move first. Fleets then make up to {count(rules.fleet_steps, 'step')}. ◆ They all step "
                "together, and a gate is one step. Your order is a path, and whether to invade at its end. At each "
                "location you learn the planet, its owner, its defences and the fleets there. You stop where you meet "
                "a fleet; two that swap places do not meet, and two that start together may part. If you are stopped "
                "short, you are asked whether to invade there, and silence means no.",
            ),
            Rule(
                "GX-6",
                "Defences",
                "Defences stop a fleet that lacks their owner's leave, and it must attack or go back. ◆ They act when "
                "a fleet arrives or stays, and never keep one from leaving. You are told when leave is given or "
                "withdrawn.",
            ),
            Rule("GX-7", "The path", "Your fleet's whole path is recorded, for when it has to back off."),
        ),
    )


def _conflicts(rules: HouseRules) -> Chapter:
    return Chapter(
        "Who fights",
        (
            Rule(
                "GX-8",
                "Owners and natives",
                "Owners defend their planets. Natives who resist are played by the gamesmaster, a guest, or a player "
                "with no game. ◆ An owner's fleet need not be there. A planet that does not resist is occupied. A "
                "gamesmaster who is not blind picks the stand-in. Otherwise the free players are asked in private, and "
                "the invader may name a guest or turn to the gamesmaster. With no stand-in in time, the planet defends "
                "itself. A stand-in may withdraw until a report is filed. Another is then sought, and the mission is "
                "rolled again.",
            ),
            Rule(
                "GX-9",
                "Two fleets at a neutral planet",
                "They may fight each other for it. A player who holds position and is not attacked plays no game. ◆ "
                "Before anyone invades, either may challenge. The other fights or backs off, as silence does, and the "
                "challenger may then invade. The winner of a fight takes the planet unresisted, and the loser backs "
                "off; a draw leaves it neutral. Rebels take no part.",
            ),
            Rule(
                "GX-10",
                "One attack on a planet",
                "Only one fleet attacks a planet in a turn. A later one waits, or passes on unimpeded. ◆ The attacker "
                "is the first to arrive of those who press on, with a roll-off for a tie. The others pass with their "
                "next move, and may defend meanwhile.",
            ),
            Rule(
                "GX-11",
                "One battle for a player",
                "You fight at most one battle in a turn. ◆ You are told of each fleet that may attack you. Invaders "
                "first say whether they press on; that answer is final, and hidden from an owner who has yet to give "
                "theirs. If you do not attack, you pick one attack to meet, and any other planet defends itself. A "
                "silent invader presses on, and a silent owner defends nothing. Nobody is asked who only invades "
                "natives, alone and unthreatened.",
            ),
        ),
    )


def _battle(rules: HouseRules) -> Chapter:
    notes = {"even": "", "lopsided": " (lopsided)", "choice": " (the roller picks)"}
    missions = "\n".join(f"{roll}: {each.name}{notes[each.kind]}" for roll, each in enumerate(rules.missions, 2))
    limits = f" The gamesmaster's limits: {rules.mission_limits}" if rules.mission_limits else ""
    armies = (
        f"Armies are fixed. Raise yours once, at up to {rules.base_points:,} points, and field what each game allows."
        if rules.armies == "fixed"
        else "Write a new army for each game. A house rule can keep fixed armies instead."
    )
    return Chapter(
        "The battle",
        (
            Rule(
                "GX-12",
                "Points",
                f"Planets give their owner a penalty. The side with more loses the difference from its "
                f"{rules.base_points:,} points, and the other plays in full. ◆ The penalty is {rules.penalty_percent}% "
                "for each CP that your planets are worth, which is the authors' figure for rebel bases. Purchases do "
                f"not lower it, natives have none, and the difference is at most {rules.penalty_cap}%.",
            ),
            Rule(
                "GX-13",
                "The mission",
                "Agree one, take it from another table, or let the side with fewer CP roll 2D6; the loser of a "
                f"roll-off counts as having fewer.{limits} ◆ It is rolled at once, and stands unless both sides agree "
                f"on another. Natives count as having 0 CP.\n{missions}",
            ),
            Rule(
                "GX-14",
                "Attacker and defender",
                "A planet's side defends. Between two fleets you choose, dice or ask the gamesmaster, and avoid "
                "lopsided missions. ◆ The winner of a roll-off defends unless you agree otherwise, and a lopsided "
                "mission is rolled again.",
            ),
            Rule(
                "GX-15",
                "The result",
                "An attacker who wins takes the planet. After a draw they may pass it with their next move, despite "
                "defences. ◆ A beaten attacker backs off, as does a fleet whose planet falls under it. Say that you "
                "are ready to play: if the game never is, and only the attacker was ready, the planet defends itself. "
                "Otherwise the attacker goes back. Between two fleets, one that alone was ready stays and the other "
                "backs off; otherwise whoever moved in does. A side that files or answers a report was ready.",
            ),
            Rule(
                "GX-16",
                "Armies",
                f"{armies} ◆ In a fixed army, each unit that fights gains 1 experience, and learns a skill for every "
                f"{count(rules.games_for_skill, 'point')} of it. An army may be raised after the start.",
            ),
            Rule(
                "GX-17",
                "An unfinished game",
                "The gamesmaster names a winner, or lets the defender move while the attacker misses a move. ◆ The "
                "game then carries over, as nobody's one battle for the next turn, and no other fleet can attack "
                "there. Each side may ask the gamesmaster once, which stops the clock. That, or a dispute, shows them "
                "the battle even if they are blind.",
            ),
        ),
    )


def _absence(rules: HouseRules) -> Chapter:
    rolls = "\n".join(
        f"{ordinal(number)} attack{' and later' * (number == len(rules.self_defence))}: "
        + (f"holds on {_on(row.holds_on)}" if row.holds_on else "falls")
        for number, row in enumerate(rules.self_defence, 1)
    )
    return Chapter(
        "Absence",
        (
            Rule(
                "GX-18",
                "A planet defends itself",
                "An undefended planet rolls a D6, and holding counts as a draw. Its count of such attacks is never "
                f"reset. ◆ Not even under a new owner.\n{rolls}",
            ),
            Rule(
                "GX-19",
                "Proxy governors",
                "Your proxy plays your battles while you are away. ◆ You have one proxy (CO-4), who may pick your "
                "defence, and report and confirm for you. One who was named for battles only sees no more than those, "
                "and never acts against themselves.",
            ),
            Rule(
                "GX-20",
                "A fleet with no orders",
                "It holds at your own planet, and backs off from another player's. ◆ Elsewhere it holds until another "
                "fleet arrives, and then backs off.",
            ),
            Rule(
                "GX-21",
                "Backing off",
                "The fleet returns to the previous location on its path, and one further each time, once a turn. ◆ It "
                "ignores defences and fleets, and the path is shortened. At its start it stays, and counts as having "
                "backed off to there.",
            ),
            Rule(
                "GX-22",
                "Losing everything",
                "With no planets, and a fleet that has backed off to its start, you "
                f"{'turn rebel' if rules.rebels == 'on' else 'are eliminated'}. ◆ That is judged in the results, and "
                "everyone is told.",
            ),
        ),
    )


def _news(rules: HouseRules) -> Chapter:
    leave = "The gamesmaster reads each first." if rules.broadcasts == "vetted" else "Here that leave is standing."
    return Chapter(
        "News",
        (
            Rule(
                "GX-23",
                "Battles detected",
                "Everyone learns the turn and location of each battle, and nothing else. The Common Knowledge Map "
                "marks them. ◆ They are announced together in the results, with those that planets fought by "
                "themselves. Until then, nobody is shown who is awaited.",
            ),
            Rule(
                "GX-24",
                "Distress calls",
                "A call tells everyone the planet's name, type and location, and the attacker's faction. ◆ A player "
                "with no faction is named.",
            ),
            Rule(
                "GX-25",
                "Broadcasts and rumours",
                f"You may broadcast, and mark the Common Knowledge Map, by the gamesmaster's leave. {leave} The "
                "gamesmaster's rumours and false leads look just like true news. ◆ A broadcast may be unsigned. You "
                f"may make {MOST_BROADCASTS} in a turn, not counting any that the gamesmaster stops.",
            ),
            Rule(
                "GX-26",
                "The leader board",
                "It shows each player's planets and CP after the last results and purchases, and no more. The "
                f"gamesmaster's diary keeps every turn's CP. ◆ It first goes up in turn {rules.board_from_turn}.",
            ),
        ),
    )


def _purchases(rules: HouseRules) -> Chapter:

    target = f"{rules.target} CP" if rules.target else f"the locations ÷ the players × {rules.target_percent / 100:g}"
    return Chapter(
        "Purchases, rebels and the end",
        (
            Rule(
                "GX-27",
                "Campaign points and purchases",
                f"Your CP is your planets' worth less your purchases. A garrison costs {rules.garrison_cost}, and "
                f"takes {rules.garrison_relief}% off your penalty in defending there. Defences need a garrison and "
                f"cost {rules.defences_cost} more. What stood on a lost planet is gone, and no longer costs you. ◆ A "
                "planet has one of each at most, and no purchase may take you below 0 CP. The garrison's share is in "
                "percentage points, down to a penalty of 0.",
            ),
            Rule(
                "GX-28",
                "Scanners",
                f"◆ A scanner costs {rules.scanner_cost} CP. After each move it reports the fleets at its planet and "
                "next to it.",
            ),
            Rule(
                "GX-29",
                "Probes",
                f"A probe costs {rules.probe_cost} CP and follows a programmed route of any length. ◆ Its cost never "
                f"comes back. It leaves from your fleet, makes {count(rules.probe_steps, 'step')} a turn, and reports "
                "what a fleet would learn. Another player's defences destroy it once it has seen them, leave or no.",
            ),
            Rule(
                "GX-30",
                "Rebels",
                "Rebels have no penalty, and suit those who play now and then. ◆ With rebels on, you may start as one, "
                "if that leaves two empires. "
                f"A rebel owns no planets and attacks only players'. A win earns {rules.rebel_cp} CP and makes the "
                "planet neutral.",
            ),
            Rule(
                "GX-31",
                "Winning",
                f"The first to reach the target wins. It is {target}. ◆ It is fixed at the start, and checked in the "
                f"results. The campaign also ends in the results of turn {rules.last_turn}, or when at most one player "
                "is neither a rebel nor eliminated. Most CP wins, then most planets. If it is ended during "
                "conflicts, those that are decided get their results first, and a planet that was already left to "
                "defend itself rolls. Other attacks, and sealed purchases and moves, lapse.",
            ),
        ),
    )
