"""The rules as players read them, with this campaign's numbers. ◆ opens a ruling of ours."""

from warroom.engine.rulebook import Chapter, Rule, Rulebook, common_rules
from warroom.engine.text import count
from warroom.rulesets.hex_conquest.rules.settings import TERRAIN, HouseRules

CREDIT = (
    "Hex Conquest follows Scott Spieker's map campaign for VOID 1.1, and suits any game with points. The design and "
    "the default numbers are his; the wording and the rulings marked ◆ are Warroom's."
)


def rulebook(rules: HouseRules) -> Rulebook:
    return Rulebook(
        CREDIT, tuple(chapter(rules) for chapter in (_setup, _turn, _battles, _ending, _options, common_rules))
    )


def _setup(rules: HouseRules) -> Chapter:
    lots = -(-rules.pool_points // rules.lot_points)
    return Chapter(
        "Set-up",
        (
            Rule(
                "HX-1",
                "The map",
                f"It is a grid of sectors. Each holds {rules.capacity:,} points, unless it has a capacity of its own. "
                f"◆ A generated map is of {'hexes' if rules.shape == 'hex' else 'squares'}, about "
                f"{rules.sectors_each} for each player, and no fewer than for 4. Squares are adjacent by "
                f"{'an edge' if rules.squares_join == 'edges' else 'an edge or a corner'}.",
            ),
            Rule(
                "HX-2",
                "Your pool",
                f"You have {rules.pool_points:,} points of units for the whole campaign. Each has a name, a type, a "
                f"number of models and its points. ◆ No unit is worth more than {rules.capacity:,}.",
            ),
            Rule(
                "HX-3",
                "Objectives",
                f"A D{rules.objective_die} of them are placed at random, each with a name and worth a "
                f"D{rules.value_die}. ◆ Any two are at least {count(rules.objectives_apart, 'sector')} apart, and "
                f"all are linked by hops of at most {rules.objectives_hop}. A map that is too small takes as many as "
                "fit. The gamesmaster may place them by hand instead.",
            ),
            Rule(
                "HX-4",
                "Homes",
                "Your home sector is rolled, and is never an objective. Two who roll the same one roll off, and the "
                "loser picks one next to it. ◆ Nor is it a gate or impassable. With none free next door, roll again.",
            ),
            Rule(
                "HX-5",
                "Deployment",
                "Start at home, with at least one unit. Each further sector is unclaimed, is no objective, and joins "
                f"your chain back to home. Units go out in lots of {rules.lot_points:,} points. ◆ So you use at most "
                f"{count(lots, 'sector')}, or more only for units that fit in none of the earlier ones. Everyone "
                "seals a plan, and the plans are laid a sector each in D10 order. What is blocked comes back to you "
                "once; after that, or if you are silent, it goes as near home as it can. Units with no room wait off "
                "the map, and enter at your home in a reinforcement phase while you hold it. They are lost if you "
                "hold no sector.",
            ),
        ),
    )


def _turn(rules: HouseRules) -> Chapter:
    return Chapter(
        "The turn",
        (
            Rule(
                "HX-6",
                "Its order",
                "Initiative, aggression, battles, reinforcement and the end of the turn. For initiative each rolls a "
                "D10, and the highest goes first. ◆ Those who tie roll again among themselves.",
            ),
            Rule(
                "HX-7",
                "Playing at once",
                "You act in that order, but need not wait for those who cannot affect you. ◆ A move is made at once if "
                "no unfinished earlier player could move into, attack or draw help from the sectors that it touches. "
                "Otherwise it is queued in secret and checked again later, and it attacks whoever is there by then. "
                "A second order for a unit that is queued is its fallback. "
                "Your time starts only when no earlier player can affect any move of yours.",
            ),
            Rule(
                "HX-8",
                "Aggression",
                "A unit moves once a turn, to an adjacent sector, and a stack may split up. It claims an open sector "
                "or attacks an enemy's. ◆ It may also join a sector that you claimed this turn, always within the "
                "capacity. Other friendly moves wait for the reinforcement phase.",
            ),
            Rule(
                "HX-9",
                "Holding ground",
                "A sector left empty is uncontrolled, and a home needs a unit. ◆ So its owner's last unit cannot "
                "leave, though a captor's can. A home with no survivor is lost.",
            ),
        ),
    )


def _battles(rules: HouseRules) -> Chapter:
    arrivals = (
        f"Each game turn, roll a D10 for each called unit: on {rules.arrives_on} or more it arrives at the defender's "
        "edge. The battle's page rolls for you."
        if rules.arrivals == "rolled"
        else "Called units arrive by your game's own rules for reinforcements."
    )
    return Chapter(
        "Battles",
        (
            Rule(
                "HX-10",
                "Attacking",
                "Entering an enemy's sector starts a battle, in which each side may have up to its capacity. ◆ Several "
                "sectors may join one attack. Nothing else enters or leaves, except as help. Play and report at any "
                "time once help is settled; results apply after aggression, in the order of the attacks. Nobody "
                "retreats or spills into an unsettled battle. If a game is never played, a side that alone was ready "
                "holds the sector; otherwise the attacker goes back. Filing or answering a report counts as being "
                "ready. Nothing is lost or captured: a force that is hemmed in goes to the nearest free sector.\n"
                "◆ If a player leaves, their final results apply at once. Whoever they beat takes the default retreat, "
                "and is not captured while a battle next door is unsettled.",
            ),
            Rule(
                "HX-11",
                "Calling for help",
                "A defender with fewer points may call units from adjacent sectors. They total no more than the "
                "attack, and the whole defence no more than the capacity. It is their move. ◆ They must be unmoved and "
                "in no battle. You are asked once the attacker is done.",
            ),
            Rule("HX-12", "Help arrives", arrivals),
            Rule(
                "HX-13",
                "Casualties",
                "Losses are for good. ◆ A weakened unit is worth its points × the models left ÷ the models that it "
                "had, rounded up, unless the report gives the exact figure.",
            ),
            Rule(
                "HX-14",
                "The victor",
                "The victor holds the sector with all their survivors. ◆ A draw goes to the defender. If the victor "
                "has no survivor, it is uncontrolled.",
            ),
            Rule(
                "HX-15",
                "Retreat",
                "Beaten survivors go to adjacent sectors that are friendly or uncontrolled. With none, they are "
                "captured and gone. ◆ They may split up. If you are silent they go back where they came from, or else "
                "to your own ground.",
            ),
            Rule(
                "HX-16",
                "Spilling",
                "Troops beyond a sector's capacity spill out. ◆ Each unit goes to the nearest friendly or open sector "
                "with room that it can reach without crossing an enemy's, or else waits off the map. You pick the "
                "units, no more than must go, and break ties.",
            ),
        ),
    )


def _ending(rules: HouseRules) -> Chapter:
    target = f", when a turn ends with someone on {rules.target} or more," if rules.target else ""
    return Chapter(
        "Reinforcement and the end",
        (
            Rule(
                "HX-17",
                "Reinforcement",
                "Units that have not moved may move to an adjacent friendly sector, within its capacity. ◆ Your moves "
                "are judged together, so full sectors can swap units. A retreat or a spill counts as a move.",
            ),
            Rule(
                "HX-18",
                "Merging",
                "A weakened unit may merge into another of its type in its sector. ◆ That is done in the reinforcement "
                f"phase, and the two together are worth at most {rules.capacity:,} points.",
            ),
            Rule(
                "HX-19",
                "Moving home",
                "Your home may move. ◆ Once in each reinforcement phase, while you hold it, to an adjacent friendly "
                "sector that is no objective or other home.",
            ),
            Rule(
                "HX-20",
                "Standing",
                f"It is the value of the objectives that you hold, and {rules.home_value} for each home. ◆ Your own "
                f"counts, so losing it costs {rules.home_value}, once.",
            ),
            Rule(
                "HX-21",
                "Losing your home",
                "You make no move for one aggression phase. ◆ That is the next turn's. The home stays where it fell, "
                "and can be retaken.",
            ),
            Rule(
                "HX-22",
                "Advancements",
                "Units that fought may gain them, in front of that battle's opponent. ◆ Claim one for a unit in that "
                "turn's reinforcement phase: a note, and any change of points. It takes effect when the opponent "
                "confirms it, or is silent.",
            ),
            Rule("HX-23", "The map", "It shows who holds each sector and, on a tap, each unit's number and points."),
            Rule(
                "HX-24",
                "Winning",
                f"◆ The highest standing wins after turn {rules.last_turn}{target} and the last player with units wins "
                "at once. Ties go to more surviving points. If the campaign is ended in the middle of a turn, an "
                "attack that was never played first goes back to the sectors that it came from. So does any help, if "
                "its sector is still free and has room. Results then apply in order, as does a sector that was already "
                "forfeited. Advancements that were claimed are confirmed, and queued moves are not made.",
            ),
        ),
    )


def _options(rules: HouseRules) -> Chapter:
    effects = "\n".join(
        f"{name}: {f'holds {each.capacity_percent}%' if each.capacity_percent else 'impassable'}. {each.note}".strip()
        for name, each in zip(TERRAIN.values(), rules.effects, strict=True)
    )
    terrain = "It does here." if rules.terrain == "matters" else "Here it is only scenery, and this table is not used."
    return Chapter(
        "Options",
        (
            Rule(
                "HX-25",
                "Terrain",
                f"A sector's type may bar it, change its capacity or put a note on the battle sheet. {terrain} ◆ The "
                f"table:\n{effects}",
            ),
            Rule(
                "HX-26",
                "Transports",
                f"They carry units over hard ground, even deep into enemy territory. They are {rules.transports} here. "
                f"◆ Each player has one, once a turn, for {rules.transport_points:,} points and up to "
                f"{rules.transport_range} sectors. It is used only where there is no other way.",
            ),
            Rule(
                "HX-27",
                "Rail",
                "A unit moves any distance along a line, unless an enemy is on the way. ◆ It may attack at the end. A "
                f"generated map has {count(rules.rail_lines, 'line')}.",
            ),
            Rule(
                "HX-28",
                "Gates",
                "Whoever controls a gate moves units from it to another as if they were adjacent. A first controller "
                "is named or rolled. ◆ They alone may deploy there, as if it touched their home; after that it is "
                f"controlled like any sector. A generated map has {count(rules.gates, 'gate')}.",
            ),
        ),
    )
