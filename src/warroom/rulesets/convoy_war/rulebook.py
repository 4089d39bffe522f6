"""The rules as players read them, with this campaign's numbers. ◆ opens a ruling of ours."""

from fractions import Fraction

from warroom.engine.rulebook import Chapter, Rule, Rulebook, common_rules
from warroom.engine.text import count, listed
from warroom.rulesets.convoy_war.rules.settings import HouseRules

CREDIT = (
    "Convoy War is the Richmond Warmancers' campaign for Dystopian Wars. The design and the default numbers are "
    "theirs; the wording and the rulings marked ◆ are Warroom's."
)


def rulebook(rules: HouseRules) -> Rulebook:
    chapters = (_fleets(rules), _raids(rules), _battles(rules), _repairs(rules), _the_end(rules), common_rules(rules))
    return Rulebook(CREDIT, chapters)


def _fleets(rules: HouseRules) -> Chapter:
    return Chapter(
        "Fleets and orders",
        (
            Rule(
                "CW-1",
                "Your fleet",
                f"You begin with {rules.fleet_points:,} points of ships and flyers. Each model has a name, a class, a "
                "size, a points cost and hull points, and some are submersible. ◆ You may bring fewer points. Models "
                "with the same name are numbered.",
            ),
            Rule(
                "CW-2",
                "Rosters",
                "Every turn's roster is kept, with each model's hull and action; lost models stay listed. ◆ Anyone may "
                "read any roster, but a turn's actions appear only when all orders are in.",
            ),
            Rule(
                "CW-3",
                "A turn",
                "◆ Orders are sealed, raids are rolled, battles are fought, repairs are made, reinforcements are "
                "rolled for, and then the campaign may end. A step in which nobody has a choice passes by itself.",
            ),
            Rule(
                "CW-4",
                "Orders",
                "Give each surviving model one action: Battle, Convoy, Port or Raid. ◆ Last turn's orders are the "
                "starting point. New models start on Battle, as do those whose squadron or target is gone.",
            ),
            Rule("CW-5", "Convoys", f"It takes exactly {count(rules.convoy_smalls, 'small model')} to make a convoy."),
            Rule(
                "CW-6",
                "Raiders",
                f"A raiding squadron is {count(rules.raid_mediums, 'medium model')} or {rules.raid_larges} large, sent "
                "against one opponent. Send as many as you like, against whomever you like. ◆ Massive counts as large.",
            ),
        ),
    )


def _die(hit_on: int, heavy_on: int, rules: HouseRules) -> str:
    heavy = f"{listed(range(heavy_on, 7), 'or')} scores {count(rules.heavy_hits, 'hit')}"
    plain = f"{listed(range(hit_on, heavy_on), 'or')} scores {count(rules.plain_hits, 'hit')}"
    return f"{plain}, and {heavy}" if hit_on < heavy_on else heavy


def _raids(rules: HouseRules) -> Chapter:
    return Chapter(
        "Raids",
        (
            Rule(
                "CW-7",
                "The raiders roll",
                f"One die for each squadron: {_die(rules.raid_hit_on, rules.raid_heavy_on, rules)} and is rolled "
                f"again. A submersible squadron gets {count(rules.submersible_hits, 'hit')} on top. ◆ All its models "
                "must be submersible.",
            ),
            Rule(
                "CW-8",
                "The convoys roll",
                "Every convoy rolls one die against each player who raids it, however many squadrons they sent: "
                f"{_die(rules.convoy_hit_on, rules.convoy_heavy_on, rules)}. Convoys never roll again.",
            ),
            Rule(
                "CW-9",
                "What gets through",
                "Each raider hit that the convoys do not match costs the target one Resource Point (RP), next turn. "
                "◆ Convoy hits left over against one raider are no help against another.",
            ),
        ),
    )


def _times(percent: int) -> str:
    return "twice" if percent == 200 else f"{percent}% of"


def _battles(rules: HouseRules) -> Chapter:
    cap = Fraction(rules.ratio_cap_percent, 100)
    return Chapter(
        "Battles",
        (
            Rule(
                "CW-10",
                "Who fights",
                f"Field only models that are on Battle. {rules.advised_least:,} to {rules.advised_most:,} points a "
                "side is usual, but any size will do and sides need not match. ◆ You fight at most once a turn, "
                "and may sit out. Warroom pairs those who have met least, then those nearest in the standings; with an "
                "odd number, whoever has fought most rests, the lowest placed first. Until a battle is reported, its "
                "players or the gamesmaster may change the pairing, and anyone left over is paired again.",
            ),
            Rule(
                "CW-11",
                "Scoring",
                "You score the points of the enemy models that you destroy, adjusted for uneven forces. ◆ Prizes count "
                "as destroyed. Multiply by the enemy's fielded points over your own, but by no less than "
                f"{1 / cap} and no more than {cap}. Each side fields at least one model. Scores are shown rounded up "
                "and compared exactly.",
            ),
            Rule(
                "CW-12",
                "Victory",
                f"The higher score wins. If it is at least {_times(rules.decisive_percent)} the other, the victory is "
                f"decisive and earns {count(rules.decisive_vp, 'Victory Point')} (VP); if not, it is marginal and "
                f"earns {rules.marginal_vp}. Level scores are a draw. ◆ Decisive and marginal are what the authors "
                "also call major and minor.",
            ),
            Rule(
                "CW-13",
                "Damage lasts",
                "Hull stays lost until it is repaired. A model that is destroyed or taken as a prize never returns, "
                "and its captor does not get to sail it. Tokens and critical hits are restored at no cost.",
            ),
        ),
    )


def _repairs(rules: HouseRules) -> Chapter:
    prices = listed((f"{hull} hull for {cost} RP" for hull, cost in enumerate(rules.repair_costs, 1)), "or")
    return Chapter(
        "Repairs",
        (
            Rule(
                "CW-14",
                "Resource Points",
                f"Each turn you have what you saved, plus {rules.turn_rp}. Add {rules.decisive_rp} for a decisive "
                f"victory this turn or {rules.marginal_rp} for a marginal one, and {rules.prize_percent}% of the "
                "starting hull of this turn's prizes. Take off last turn's raid losses. You always have at least "
                f"{rules.least_rp}. ◆ Prizes' hull is added up first, and the share rounded up.",
            ),
            Rule("CW-15", "In Port", f"In one turn a model in Port can regain {prices}, up to its starting hull."),
            Rule("CW-16", "Saving", f"You keep up to {rules.saved_rp} unspent RP for the next turn."),
        ),
    )


def _the_end(rules: HouseRules) -> Chapter:
    roll = "a 6" if rules.reinforce_on == 6 else f"{rules.reinforce_on} or more"
    share = "half" if rules.vote_percent == 50 else f"{rules.vote_percent}%"
    return Chapter(
        "Reinforcements and the end",
        (
            Rule(
                "CW-17",
                "Reinforcements",
                f"A fleet below {rules.reinforce_below:,} points rolls a die. On {roll} it gains "
                f"{count(rules.reinforce_smalls, 'small model')} and rolls again; a second success brings "
                f"{rules.reinforce_mediums} medium and a last roll, for {rules.reinforce_larges} large or massive. "
                "Nothing else adds to a fleet. ◆ The check comes at each turn's end, and counts survivors at full "
                "cost. You choose the models. One that is dearer than any of its size in your starting fleet, or of a "
                "size that you lacked, needs the gamesmaster's consent; if that is refused you choose again. What you "
                "have not chosen stays owed, is offered at each turn's end, and stops you rolling meanwhile.",
            ),
            Rule(
                "CW-18",
                "The end",
                "The campaign ends when the players decide to stop, or one is eliminated. ◆ From turn "
                f"{rules.vote_from_turn}, each turn closes with a sealed vote, and more than {share} of the players "
                f"must be for it; silence is a vote to play on, and someone away with no proxy is not counted. "
                f"Turn {rules.last_turn} is the last in any case. "
                "Elimination is having no model left or owed after reinforcements, and ends the campaign that turn.",
            ),
            Rule(
                "CW-19", "The winner", "Most Victory Points wins. The larger surviving fleet, in points, breaks a tie."
            ),
        ),
    )
