"""The rules as players read them, with this campaign's numbers. ◆ opens a ruling of ours."""

from warroom.engine.rulebook import Chapter, Rule, Rulebook, common_rules
from warroom.engine.text import count, listed
from warroom.rulesets.sea_zones.rules.objectives import DECLARED, SECRET, Objective
from warroom.rulesets.sea_zones.rules.settings import GRADES, SIZES, HouseRules, Size
from warroom.rulesets.sea_zones.rules.terrain import CONDITIONS

CREDIT = (
    "Sea Zones is the Dystopian Wars VA Campaign Guide of 2011, which itself credits the X-Cam by Craig and Russ of "
    "the D6G. The design and the default numbers are the guide's; the wording and the rulings marked ◆ are Warroom's."
)


def rulebook(rules: HouseRules) -> Rulebook:
    chapters = (
        _between(rules),
        _challenge(rules),
        _preparing(rules),
        _objectives("Secret objectives", SECRET, rules),
        _objectives("Declared objectives", DECLARED, rules),
        _scoring(rules),
        _winning(rules),
        common_rules(rules),
    )
    return Rulebook(CREDIT, chapters)


def _sizes(rules: HouseRules) -> list[Size]:
    return [rules.size(key) for key in SIZES]


def _between(rules: HouseRules) -> Chapter:
    zones = listed(zone + " (Central)" * rules.is_central(zone) for zone in rules.zones)
    return Chapter(
        "Between Encounters",
        (
            Rule(
                "SZ-1",
                "Starting",
                f"Claim a faction, register in a Sea Zone, and build a fleet with {rules.starting_points:,} points. ◆ "
                f"Two may share a faction. You begin with {rules.starting_xp} Campaign Points (XP), and points "
                f"left over are Refit Points (RP). The gamesmaster names the zones: {zones}.",
            ),
            Rule(
                "SZ-2",
                "New models",
                f"1 XP becomes {rules.rp_per_xp:,} RP, and RP never become XP. A model costs its points in RP, or "
                f"{rules.foreign_times} times that if it is another faction's. ◆ Once bought, it counts at its plain "
                "points.",
            ),
            Rule(
                "SZ-3",
                "Refits",
                f"A model that ends an Encounter with at least {rules.fit_percent}% of its hull is mended "
                f"free. One with less is crippled, and costs {rules.crippled_percent}% of its points in RP; a "
                "destroyed one costs them all. ◆ Until you pay, it cannot be fielded; a lost one may be written off "
                f"instead. If an Encounter leaves your fit models, RP and XP worth less than {rules.least_worth:,} "
                "RP, you are given the difference. The dockyard is shut while you are in an Encounter.",
            ),
            Rule(
                "SZ-4",
                "Prizes",
                "Sell a prize for its points in RP, or pay its points to add it to your fleet, whatever its faction. ◆ "
                "Its old owner may replace it as if destroyed.",
            ),
            Rule("SZ-5", "Deals", "Between Encounters, players may give each other XP, with a note."),
            Rule(
                "SZ-6",
                "STAR cards",
                f"You may hold {rules.star_cards} cards, and one more for each Control Point. You never start with, "
                f"or draw at once, more than {rules.star_cards}.",
            ),
        ),
    )


def _size_in_words(size: Size) -> str:
    fee = f"{size.fee} XP to call" + f" and {size.defender_fee} to accept" * bool(size.defender_fee)
    awards = ", ".join(str(size.awards[grade]) for grade in GRADES)
    smaller = listed([f"{size.smaller_xp} XP"] * bool(size.smaller_xp) + ["a Control Point"] * size.smaller_points)
    return (
        f"{size.name}: {size.force:,} points; {fee}; {size.declared} declared and {size.secret} secret objectives; "
        f"awards {awards}; smaller force {smaller or 'nothing'}; blockade {size.blockade} XP."
    )


def _challenge(rules: HouseRules) -> Chapter:
    light = listed(size.name for size in _sizes(rules) if not size.allows_large)
    days = rules.step_hours / 24
    wait = f"Each step waits {days:g} {'day' if days == 1 else 'days'}. " if days else ""
    return Chapter(
        "The challenge",
        (
            Rule(
                "SZ-7",
                "Sizes",
                "The awards are XP for a defeat, a draw, and a Marginal, Resounding and Crushing Victory.\n"
                + "\n".join(map(_size_in_words, _sizes(rules))),
            ),
            Rule("SZ-8", "Light forces", f"No large or massive models in: {light or 'no size'}."),
            Rule(
                "SZ-9",
                "Challenging",
                "Name your opponents, a size and a zone, and pay the fee. ◆ The zone is your own by default. "
                "The fee comes back if all decline, or you withdraw before anyone accepts. You may have "
                "several challenges waiting, but are in one Encounter at a time, from its first acceptance. "
                f"{wait}Silence declines a challenge, as does being unable to pay; those who accepted play on, and "
                "the challenger need not wait for the rest. If a force is missing or the game is never played, the "
                "Encounter is void and its XP is returned. Objectives that nobody chose are rolled. Damage on the "
                "battle sheet shows that the game was played, unless all say otherwise. If nobody reports or denies "
                "the game, the sheet is the report (with three or more players, nobody is credited). When the "
                "campaign ends, it counts if someone has said the game is over.",
            ),
            Rule(
                "SZ-10",
                "Bidding on the limit",
                f"If everyone agrees to bid, each seals a direction and up to {rules.most_bid} XP. When all go the "
                f"same way the limit moves {2 * rules.bid_points}; otherwise the larger XP moves it "
                f"{rules.bid_points}, and a tie leaves it. Every bid is paid. ◆ You agree when you challenge or "
                "accept. A silent bid is upwards, with no XP.",
            ),
            Rule(
                "SZ-11",
                "Forces",
                f"Forces are sealed and shown together. One worth no more than {rules.smaller_percent}% of the "
                "enemy's earns the smaller-force award with a draw or a victory. ◆ It must be worth at least "
                f"{rules.smaller_least_percent}% of the limit. A force has at least one model, and you name its "
                "commodore's ship and its frigate squadrons with it.",
            ),
        ),
    )


def _preparing(rules: HouseRules) -> Chapter:
    seas = (
        "open sea",
        "open sea",
        "D6+1 reefs",
        "D6+1 icebergs",
        "a coast",
        f"{rules.coast_pieces} pieces and D3 reefs",
    )
    doubles = "\n".join(
        f"Double {face}, {name.lower()}: {sea}. {effect}"
        for face, (sea, (name, effect)) in enumerate(zip(seas, CONDITIONS.values(), strict=True), 1)
    )
    return Chapter(
        "Preparing the table",
        (
            Rule(
                "SZ-12",
                "Terrain",
                "The challenger uses the game's own method, or the difference of two dice as the "
                f"number of pieces. Place them in turn, challenger first.\n{doubles}\nIn a Central zone icebergs may "
                f"be rolled again. ◆ The challenger decides that. A fogbound coast has {rules.fog_pieces} pieces. For "
                "drift, north is the challenger's far edge.",
            ),
            Rule(
                "SZ-13",
                "Terrain bids",
                f'Seal {rules.move_piece_xp} XP to move a piece 6", {rules.add_piece_xp} to add one or '
                f"{rules.remove_piece_xp} to take one away. Bids do not compete, and the challenger's goes first. ◆ "
                "Each player makes one, and pays nothing if no piece is left for it.",
            ),
            Rule(
                "SZ-14",
                "Objectives",
                "Choose or roll each. Declared ones are public, the challenger's first; secret ones are hidden until "
                f"the report. The challenger may buy one more secret objective for {rules.extra_secret_xp} XP. ◆ You "
                "take none twice, and roll again for one that you cannot take. Secrets are shown once all have said "
                "whether the game was played. Transports and bases cost no RP and last one Encounter: you "
                "trim your force to make room, and lose the smaller-force award if you then no longer qualify.",
            ),
            Rule(
                "SZ-15",
                "Ending the game",
                "Agree whether it ends by concession, a time limit or a number of turns.",
            ),
            Rule(
                "SZ-30",
                "Deploying",
                f'For {rules.deployment_xp} XP you may have one of these: move a squadron 6", draw twice the STAR '
                "cards and keep half, or a third die for one initiative roll. The challenger deploys "
                "first, and has the first initiative.",
            ),
        ),
    )


def _objectives(title: str, table: dict[str, Objective], rules: HouseRules) -> Chapter:
    return Chapter(
        title,
        tuple(
            Rule(
                each.rule,
                f"{face}. {each.name}",
                f"{'For the challenger only. ' * each.is_challengers}{each.how} {each.reward(rules)}",
            )
            for face, each in enumerate(table.values(), 1)
        ),
    )


def _scoring(rules: HouseRules) -> Chapter:
    marginal, resounding, crushing = rules.margins
    basis = (
        "the loser's VP, so any lead over nothing is Crushing" if rules.lead_against == "loser" else "the force limit"
    )
    return Chapter(
        "Scoring",
        (
            Rule(
                "SZ-31",
                "Victory Points",
                "An enemy model scores Victory Points (VP): all its points if "
                f"destroyed, {rules.crippled_percent}% if crippled, and otherwise none. ◆ A prize is worth "
                f"{rules.prize_percent}%. Each model scores once, at the best rate that applies, rounded up.",
            ),
            Rule(
                "SZ-32",
                "The margin",
                f"Lead by over {marginal}% for a Marginal Victory, over {resounding}% for a Resounding one and over "
                f"{crushing}% for a Crushing one. Any less is a draw. ◆ The lead is measured against {basis}. "
                "If your opponent concedes, your victory is at least Marginal.",
            ),
            Rule(
                "SZ-33",
                "XP",
                f"You earn the size's award, any smaller-force award, your objectives' XP, and {rules.painted_xp} if "
                "every model has three colours. ◆ What enemy objectives take then comes off all the XP you hold, "
                "down to 0; your waiting challenges are withdrawn if their fees are needed for it. If no model was "
                "harmed, the game is a draw and awards nothing, even if someone concedes.",
            ),
            Rule(
                "SZ-35",
                "The report",
                "Each Encounter ends with a public report of the working, to copy to a forum.",
            ),
            Rule(
                "SZ-36",
                "Three or more players",
                "◆ Each fights alone. When all bid the same way the limit moves double; otherwise XP is summed by "
                "direction. Every loss is credited to one opponent, and every objective names its victim, by a "
                "roll if it was rolled. The best score is graded against the next. In a draw, everyone within the "
                "Marginal lead draws; all others, and any who conceded, are defeated. A smaller force is measured "
                "against the smallest other. Every opponent confirms the report.",
            ),
        ),
    )


def _winning(rules: HouseRules) -> Chapter:
    sizes, lead = listed((size.name for size in _sizes(rules) if size.allows_control), "or"), rules.leader_points
    return Chapter(
        "Winning",
        (
            Rule(
                "SZ-34",
                "Control Points",
                f"A victor at {sizes} size may buy one Control Point, in that Encounter's zone, for "
                f"{rules.control_xp} XP. ◆ It is then or never, and lapses at the end. Your "
                "waiting challenges are withdrawn if their fees are needed for it. Whoever alone has most in a "
                "zone controls it.",
            ),
            Rule(
                "SZ-37",
                "The end",
                f"With {count(lead, 'Control Point')} you win, unless someone else has {rules.rival_points}. Then you "
                f"must beat a rival in an Epic play-off, and gain one more. ◆ Anyone with {lead} is a "
                "leader, and may call a play-off and name the rival, who pays what they can of the fee. Until it is "
                "answered neither may start another Encounter, and a rival who is in one has their full time "
                "afterwards. A rival who declines, fields no force, is not ready to play when the leader is, or "
                "concedes before any model is harmed, no longer counts against that leader, who wins when none is "
                "left. That victory waits for any offer or undisputed report that could make someone a rival. "
                f"Only winning a play-off takes anyone past {lead}. "
                "Standings go by Control Points, then XP. The gamesmaster may set an end date.",
            ),
        ),
    )
