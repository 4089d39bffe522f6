"""The rules as players read them, with this campaign's numbers. ◆ opens a ruling of ours."""

from warroom.engine.rulebook import Chapter, Rule, Rulebook, common_rules
from warroom.engine.text import count
from warroom.rulesets.sector_war.rules.cards import BONUSES, USUAL_COPIES, what_it_does
from warroom.rulesets.sector_war.rules.settings import HouseRules

CREDIT = (
    "Sector War follows FoaS's campaign system for Star Wars: Armada. The design and its numbers are theirs. The "
    "wording, the map, the sample cards, the bonus cards and the rulings marked ◆ are Warroom's."
)


def rulebook(rules: HouseRules) -> Rulebook:
    chapters = (_setup, _characters, _turn, _battles, _supply, common_rules)
    return Rulebook(CREDIT, tuple(chapter(rules) for chapter in chapters))


def _setup(rules: HouseRules) -> Chapter:
    minors = {
        "played": "Further players may play them.",
        "mercenaries": "They all count as mercenaries.",
        "cards": "Nobody plays them, but a bonus card opens one to you.",
    }[rules.minor_factions]
    return Chapter(
        "Set-up",
        (
            Rule(
                "AR-1",
                "The map",
                "Systems are joined by lanes and grouped in sectors, and some have a supply depot. ◆ A generated map "
                "has equal home sectors, with neutral ones between. Only sealed moves and bids are secret.",
            ),
            Rule(
                "AR-2",
                "Your start",
                f"You have a faction, {rules.credits:,} credits and {rules.starting_cp} campaign points (CP). Pick a "
                "home sector, all of which you control, and name its capital. ◆ Players pick in D10 order, and a "
                "capital gets a depot. Everyone who has bought a ship takes part from the start. A latecomer is "
                "given a free sector at the start of a turn, and waits if no system is free.",
            ),
            Rule(
                "AR-3",
                "Your armada",
                "Ships, squadrons and upgrades cost their points in credits. They form any number of fleets, placed "
                "anywhere in your home sector, each with at most one commander. ◆ You keep what you do not spend. A "
                "fleet needs a ship. A ship has at most one modification and one title, and no upgrade twice. Any "
                "player may add a missing card to the catalogue, in public.",
            ),
            Rule(
                "AR-4",
                "What you may buy",
                "Cards of your own faction, and of the mercenaries. Factions of other eras "
                f"{'can' if rules.other_eras == 'on' else 'cannot'} be played here. ◆ A card with no faction counts as "
                "a mercenary one. Several players may share a faction, and are enemies all the same.",
            ),
            Rule("AR-5", "Minor factions", minors),
            Rule(
                "AR-6",
                "Limited squadrons",
                f"A squadron with Limit N is held to N in a fleet or a battle, and {rules.limit_times} × N in your "
                "whole armada.",
            ),
        ),
    )


def _characters(rules: HouseRules) -> Chapter:
    return Chapter(
        "Unique characters",
        (
            Rule(
                "AR-7",
                "Names and cards",
                "A name may have several cards, such as a commander and a squadron. Each is bought separately, and "
                "only once in the campaign unless it returns to the pool. ◆ No ship is unique, but its title can be.",
            ),
            Rule("AR-8", "One place", "All of a name's cards are in one fleet, and only one serves in a battle."),
            Rule(
                "AR-9",
                "Death",
                "When one is destroyed, every card of that name leaves play and cannot be bought again, unless an "
                "effect says so. ◆ An upgrade is destroyed with its ship, even if it did not serve. A card that is "
                "lost with its fleet counts as destroyed.",
            ),
            Rule(
                "AR-10",
                "Bidding wars",
                "Buying a name that another player holds, through another faction's card, starts a war in CP. The "
                "holder opens or yields, and the buyer leads by matching. It ends when one yields, and both pay. ◆ A "
                "mercenary card starts one too. The holder must exceed. Each pays their own last bid, and cannot bid "
                "more than they have. Starting a war is a bid of 1, but the buyer may withdraw for nothing until the "
                "holder answers. The card's credits are set aside until the war ends. A silent holder yields, and is "
                "refunded for their cards. In set-up a name that two want goes by dice order, and the other keeps "
                "their credits.",
            ),
            Rule(
                "AR-11",
                "After a war",
                "The loser's cards of that name return to the pool. The winner pays credits for each card, and only "
                "for those of factions open to them. The loser may start another war. ◆ That is from the next turn. "
                "A holder's cards are not refunded, and a buyer who wins cannot take the purchase back.",
            ),
        ),
    )


def _turn(rules: HouseRules) -> Chapter:
    defeat = "your capital" if rules.defeat == "capital" else "all your depots"
    return Chapter(
        "The turn",
        (
            Rule("AR-12", "Its order", "Start, movement, battle, logistics and purchase."),
            Rule(
                "AR-13",
                "Taking a system",
                "At the start of a turn, a fleet that spent the whole last turn in a system, neither moving nor "
                "fighting, takes control of it. ◆ Not if it was ordered only to blockade, or an enemy fleet is there. "
                "One such ship is enough. All your ships in a system count as fighting there, except in a battle that "
                "the enemy conceded or failed to play.",
            ),
            Rule(
                "AR-14",
                "Movement",
                "Each fleet moves up to one lane. Moves are sealed, and revealed together. ◆ Fleets that swap systems "
                "pass each other. A forced march stops if an enemy is there once all have moved a lane.",
            ),
            Rule(
                "AR-26",
                "The end",
                f"You are out on losing {defeat}. ◆ Your fleets go, your characters return to the pool, and your "
                f"systems turn neutral. The last one left wins. After the logistics of turn {rules.last_turn}, or if "
                "the last go out together, most depots wins, then most systems, then most CP. ◆ If the campaign is "
                "ended in mid-turn, no more systems change hands and depots yield no more. Bids already paid for the "
                "order of battles stay paid.",
            ),
        ),
    )


def _battles(rules: HouseRules) -> Chapter:
    table = "\n".join(f"From {band.least_margin}: {band.winner} and {band.loser} CP" for band in rules.bands)
    return Chapter(
        "Battles",
        (
            Rule(
                "AR-15",
                "Forces",
                f"Enemy fleets in one system fight. You bring at most {rules.battle_points:,} points from all your "
                "fleets there, and a commander affects only their own fleet. ◆ At most "
                f"{rules.squadron_points:,} are squadrons. You bring at least one ship, even one that "
                "alone is over the limit, and may leave any upgrade out.",
            ),
            Rule(
                "AR-16",
                "The margin of victory",
                "It gives both sides CP. ◆ You score the enemy ships, with their upgrades, and the squadrons that you "
                f"destroy, plus objective tokens. The margin is the difference, held to 0 to {rules.most_margin}. The "
                "second player wins a tie. A side that loses all its ships loses, and gives up its whole force's "
                "points; if both do, the scores decide. One that concedes gets no CP, and gives a margin of at least "
                f"{rules.conceded_margin}. The winner and the loser get:\n{table}",
            ),
            Rule(
                "AR-17",
                "Damage",
                "Ships keep their hull damage. Shields, defence tokens and discarded upgrades come back. A destroyed "
                "unit is lost, and may be bought again unless unique. ◆ A surviving squadron is whole again. Squadrons "
                "whose fleet has no ship left join another there, within their Limit, or else are lost.",
            ),
            Rule(
                "AR-18",
                "Retreat",
                "The loser's fleets move to an adjacent system. With none they stay, and fight again next turn. ◆ It "
                "must hold no enemy fleet and no battle, and be their own or the one they came from if it can. A side "
                "that conceded, or failed to play an enemy who was ready, loses its fleets if it had no way out then. "
                "If both were ready, or neither, a player all of whose fleets had just moved in goes back.",
            ),
            Rule(
                "AR-19",
                "Three or more sides",
                "Battles go pair by pair, and players bid CP to have theirs first or last. ◆ Each seals one bid on one "
                "of their battles, and all pay. Battles go by CP for first less CP for last, and dice break ties. Each "
                "pair fights at most once a turn, and a battle lapses once a side has left.",
            ),
            Rule(
                "AR-20",
                "Joint sides",
                "There, a minor faction may instead join a major one as one side. Each keeps its own units and "
                "commanders. They split the CP, and the major takes the odd point. ◆ They share one points limit. The "
                "minor offers and the major accepts, for that system and turn only.",
            ),
        ),
    )


def _supply(rules: HouseRules) -> Chapter:
    cards = "\n".join(f"{bonus.name}, {bonus.cp} CP: {what_it_does(bonus)}" for bonus in BONUSES)
    return Chapter(
        "Logistics and purchases",
        (
            Rule(
                "AR-21",
                "Depots",
                "Each that you control yields CP, unless an enemy fleet is there unchallenged. ◆ That means with none "
                f"of yours. It yields {rules.depot_cp} CP and {count(rules.depot_credits, 'credit')}, and with no "
                f"enemy there it repairs {rules.depot_repairs} damage on each of your ships.",
            ),
            Rule(
                "AR-22",
                "Trading",
                "In logistics, your fleets in one system trade ships, squadrons and upgrades, but not modifications or "
                "titles. They may split, or merge if they have at most one commander between them. ◆ Ships that join "
                "a fleet on a forced march end it, unless they were on one too.",
            ),
            Rule(
                "AR-23",
                "Bonus cards",
                "Buy them with CP from the pool in the purchase phase, and play them in logistics. They then leave "
                f"play unless they say otherwise. A hand holds at most {rules.hand_size}.",
            ),
            Rule(
                "AR-24",
                "Purchases",
                "New ships and squadrons appear at a depot, and a modification is fitted only at one. ◆ It must be "
                "your own, with no enemy fleet. Other upgrades are fitted anywhere. A squadron needs a ship of yours "
                "there, and a further card of a name goes to that name's fleet. You can take a purchase back until you "
                "are done.",
            ),
            Rule(
                "AR-25",
                "The pool",
                f"◆ It begins with {USUAL_COPIES} of each of these for every player. Local allies is sold only where "
                f"cards open minor factions. The gamesmaster may change them, and Armada shows today's.\n{cards}",
            ),
        ),
    )
