"""How a bot sends and answers challenges."""

from dataclasses import replace

from warroom.engine.actions import Action
from warroom.rulesets.sea_zones.bot.fleet import visit_dockyard
from warroom.rulesets.sea_zones.bot.question import Question
from warroom.rulesets.sea_zones.rules.challenges import CallPlayOff, Challenge
from warroom.rulesets.sea_zones.rules.engagements import free_opponents
from warroom.rulesets.sea_zones.rules.invitations import Accept, AcceptAndBid
from warroom.rulesets.sea_zones.rules.ledger import has_xp
from warroom.rulesets.sea_zones.rules.view import my_id

# Enough for the usual fee, with some towards the Control Point that must be bought afterwards.
_XP_FOR_A_PLAY_OFF = 9


def send_challenge(question: Question) -> Action | None:
    offers = question.task.offers
    if _has_a_challenge_open(question) and not question.blunders(0.03):
        return None
    if not offers or _has_dockyard_business(question):
        return None
    if CallPlayOff in offers and not question.style.cautious and question.xp >= _XP_FOR_A_PLAY_OFF:
        return CallPlayOff(question.any_option(CallPlayOff, "rivals"))
    if Challenge not in offers:
        return None
    opponents = _pick_opponents(question)
    size = _pick_size(question, opponents)
    if not opponents or not size:
        return None
    return Challenge(size, opponents, bid=question.chance(0.3))


def _has_a_challenge_open(question: Question) -> bool:
    me = my_id(question.view)
    return any(
        me == encounter.challenger or me in encounter.asked for encounter in question.view.game.encounters.values()
    )


def _has_dockyard_business(question: Question) -> bool:
    dockyard = next(task for task in question.view.tasks if task.kind == "dockyard")
    return visit_dockyard(replace(question, task=dockyard)) is not None


def _pick_opponents(question: Question) -> tuple[str, ...]:
    """Picks whoever has played least. In a demo, a bot that has played more than someone else waits."""
    fleets = question.view.game.fleets
    free = free_opponents(question.view.game, my_id(question.view))
    is_ahead = question.fleet.played > min(fleet.played for fleet in fleets.values())
    if not free or (question.style.cautious and is_ahead):
        return ()
    question.random.shuffle(free)
    free.sort(key=lambda player: fleets[player].played)
    wanted = 2 if question.blunders(0.1) else 1
    return tuple(free[:wanted])


def _pick_size(question: Question, opponents: tuple[str, ...]) -> str | None:
    """Picks the largest size that the bot's fleet is up to, or else the smallest that can be played."""
    game = question.view.game
    playable = []
    for key in question.options(Challenge, "sizes"):
        size = game.settings.size(key)
        could_end_a_demo = question.style.cautious and size.smaller_points
        if not could_end_a_demo and all(has_xp(game, opponent, size.defender_fee) for opponent in opponents):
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
