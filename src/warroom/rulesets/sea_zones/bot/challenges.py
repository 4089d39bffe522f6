"""How a bot sends and answers challenges."""

from dataclasses import replace

from warroom.engine.actions import Action
from warroom.rulesets.sea_zones.bot.fleet import visit_dockyard
from warroom.rulesets.sea_zones.bot.question import Question
from warroom.rulesets.sea_zones.rules.challenges import CallPlayOff, Challenge
from warroom.rulesets.sea_zones.rules.engagements import free_players, idle_this_round, without_a_game
from warroom.rulesets.sea_zones.rules.invitations import Accept, AcceptAndBid
from warroom.rulesets.sea_zones.rules.ledger import has_xp
from warroom.rulesets.sea_zones.rules.rounds import EndRound, SitOut
from warroom.rulesets.sea_zones.rules.view import my_id

# Enough for the usual fee, with some towards the Control Point that must be bought afterwards.
_XP_FOR_A_PLAY_OFF = 9
# How often a bot makes it a 2 v 2, when four players are free for one.
_IN_PAIRS = 0.15


def send_challenge(question: Question) -> Action | None:
    offers = question.task.offers
    if _has_a_challenge_open(question) and not question.blunders(0.03):
        return None
    if not offers or _has_dockyard_business(question):
        return None
    return _challenge(question)


def find_opponent(question: Question) -> Action:
    """Answers the call to find a game for this round."""
    return (None if question.blunders(0.05) else _challenge(question)) or SitOut()


def end_round(question: Question) -> Action | None:
    return EndRound() if question.blunders(0.03) else None


def _challenge(question: Question) -> Action | None:
    offers = question.task.offers
    if CallPlayOff in offers and not question.style.cautious and question.xp >= _XP_FOR_A_PLAY_OFF:
        return CallPlayOff(question.any_option(CallPlayOff, "rivals"))
    if Challenge not in offers:
        return None
    opponents = _pick_opponents(question)
    ally = None
    if partners := _pick_partners(question, opponents):
        ally, second_opponent = partners
        opponents = (opponents[0], second_opponent)
    size = _pick_size(question, opponents, ally)
    if not opponents or not size:
        return None
    return Challenge(size, opponents, bid=question.chance(0.3), ally=ally)


def _has_a_challenge_open(question: Question) -> bool:
    me = my_id(question.view)
    return any(
        me == encounter.challenger or me in encounter.asked for encounter in question.view.game.encounters.values()
    )


def _has_dockyard_business(question: Question) -> bool:
    dockyard = next(task for task in question.view.tasks if task.kind == "dockyard")
    return visit_dockyard(replace(question, task=dockyard)) is not None


def _available(question: Question) -> list[str]:
    """Lists the other players who could begin an Encounter now."""
    game = question.view.game
    me = my_id(question.view)
    if game.round.number:
        return [player for player in idle_this_round(game) if player != me]
    return free_players(game, me)


def _pick_opponents(question: Question) -> tuple[str, ...]:
    """Picks the foe who has played least. In a demo, a bot that has played more than someone else waits."""
    game = question.view.game
    available = _available(question)
    foes = [player for player in available if game.sides.are_foes(my_id(question.view), player)]
    if not foes or _should_let_others_play(question):
        return ()
    question.random.shuffle(foes)
    foes.sort(key=lambda player: game.fleets[player].played)
    teams = game.sides.teams_among(foes)
    wanted = 2 if question.blunders(0.1) else 1
    if game.round.number:
        # So that everyone gets a game, the side with most players waiting comes first, and the last three all meet.
        teams.sort(key=len, reverse=True)
        if len(teams) == len(available) == 2:
            wanted = 2
    return tuple(team[0] for team in teams[:wanted])


def _should_let_others_play(question: Question) -> bool:
    game = question.view.game
    played = question.fleet.played
    if game.round.number:
        # With too few foes to go round, the allies who have played least get them.
        seekers = without_a_game(game)
        friends = [player for player in seekers if game.sides.are_friends(my_id(question.view), player)]
        return sum(game.fleets[friend].played < played for friend in friends) >= len(seekers) - len(friends)
    return question.style.cautious and played > min(fleet.played for fleet in game.fleets.values())


def _pick_partners(question: Question, opponents: tuple[str, ...]) -> tuple[str, str] | None:
    """Now and then finds the ally and the second opponent for a 2 v 2."""
    if len(opponents) != 1:
        return None
    game = question.view.game
    available = sorted(_available(question), key=lambda player: game.fleets[player].played)
    own = [player for player in available if player in game.sides.allies(my_id(question.view))]
    theirs = [player for player in available if player in game.sides.allies(opponents[0])]
    return (own[0], theirs[0]) if own and theirs and question.chance(_IN_PAIRS) else None


def _pick_size(question: Question, opponents: tuple[str, ...], ally: str | None) -> str | None:
    """Picks the largest size that the bot's fleet is up to, or else the smallest that can be played."""
    game = question.view.game
    playable = []
    for key in question.options(Challenge, "sizes"):
        size = game.settings.size(key)
        could_end_a_demo = question.style.cautious and size.smaller_points
        fees = dict.fromkeys(opponents, size.defender_fee)
        if ally:
            fees[ally] = size.fee
        if not could_end_a_demo and all(has_xp(game, player, fee) for player, fee in fees.items()):
            playable.append(key)
    reach = question.fleet.points * (0.5 + question.style.boldness)
    within_reach = [key for key in playable if game.settings.size(key).force <= reach]
    if within_reach:
        return within_reach[-1]
    return playable[0] if playable else None


def answer_challenge(question: Question) -> Action | None:
    task = question.task
    if question.blunders(0.3 if question.encounter.is_play_off else 0.05):
        return task.default
    accepting = [action for action in task.offers if action in (Accept, AcceptAndBid)]
    return question.random.choice(accepting or task.offers)()


def stop_waiting(question: Question) -> Action | None:
    """Now and then withdraws a challenge, or begins without those who have yet to answer it."""
    [action] = question.task.offers
    return action() if question.blunders(0.3) else None
