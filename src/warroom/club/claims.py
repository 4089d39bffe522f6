"""A player claims points in a contest, and the gamesmaster approves or declines. A claim never holds up play."""

from typing import Annotated, Any

from msgspec.structs import replace

from warroom.club.awards import own_share_in_words
from warroom.club.clerical import ClericalEvent
from warroom.club.contests import (
    CONTEST_ENTRY,
    POINTS,
    ContestId,
    Points,
    add_entry,
    check_room,
    contest_choices,
    entry_id,
    read_entry_id,
)
from warroom.engine.actions import Action, Choices
from warroom.engine.contests import ContestEntry
from warroom.engine.fields import about, one_of
from warroom.engine.move_context import MoveContext
from warroom.engine.refusal import NotYours, Refusal
from warroom.engine.state import Player
from warroom.engine.text import sentence
from warroom.engine.view import View

MOST_WAITING = 5
ALREADY_ANSWERED = "That claim has been answered or withdrawn already."
_ClaimId = Annotated[str, one_of("claims", "Claim")]


def waiting_claims(view: View[Any]) -> dict[str, ContestEntry]:
    return {
        entry_id(key, number): claim
        for key, contest in view.contests.items()
        for number, claim in contest.claims.items()
    }


def own_claims(view: View[Any]) -> list[str]:
    """Lists the ids of the viewer's claims that wait."""
    return [key for key, claim in waiting_claims(view).items() if claim.player == view.me]


def _claim_choices(view: View[Any]) -> dict[str, Choices]:
    claims = waiting_claims(view)
    labels = {key: f"{view.players[claim.player]}: {POINTS.counted(claim.points)}" for key, claim in claims.items()}
    notes = {key: claim.note for key, claim in claims.items()}
    return {"claims": Choices(labels, lambda _: ALREADY_ANSWERED, hints=notes)}


class ClaimMade(ClericalEvent, frozen=True, tag="claim_made"):
    is_routine = True
    contest: str
    player: Player
    points: int

    def words(self) -> str:
        return f"{self.player} claims {POINTS.counted(self.points)} in {self.contest}, for the gamesmaster to approve."


class Claim(Action, frozen=True, tag="claim_points"):
    """Asks for points in a contest. `picture` is the name that sending a photo gave."""

    label = "Claim points"
    is_clerical = True
    contest: ContestId
    points: Points
    note: Annotated[str, about("What for", min_length=1, max_length=300)]
    picture: Annotated[str, about("Photo", max_length=24)] = ""

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        return {"contests": contest_choices(view)}

    @classmethod
    def idle_fields(cls, view: View[Any]) -> tuple[str, ...]:
        return ("picture",)

    def check(self, view: View[Any], subject: str) -> None:
        if len(own_claims(view)) >= MOST_WAITING:
            raise Refusal(f"You have {MOST_WAITING} claims waiting, which is the most; wait, or withdraw one.")
        check_room(view.contests[self.contest], 1)

    def apply(self, context: MoveContext[Any]) -> None:
        claim = ContestEntry(context.player_id, self.points, self.note, context.now, self.picture, is_waiting=True)
        add_entry(context, self.contest, claim)
        context.emit(ClaimMade(context.campaign.contests[self.contest].name, context.player, self.points))


class ClaimAnswered(ClericalEvent, frozen=True):
    contest: str
    player: Player


class ClaimApproved(ClaimAnswered, frozen=True, tag="claim_approved"):
    claimed: int
    points: int
    is_own: bool = False

    def words(self) -> str:
        approved = f"The gamesmaster approved {POINTS.counted(self.points)} in {self.contest} for {self.player}"
        if self.points != self.claimed:
            approved += f", who claimed {self.claimed:,}"
        return f"{approved}.{own_share_in_words(self.player if self.is_own else None)}"


class ApproveClaim(Action, frozen=True, tag="approve_claim"):
    """Lets a claim count, for the `points` that were claimed unless others are given."""

    label = "Approve"
    is_clerical = True
    claim: _ClaimId
    points: Points | None = None

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        return _claim_choices(view)

    def apply(self, context: MoveContext[Any]) -> None:
        key, number = read_entry_id(self.claim)
        contest = context.campaign.contests[key]
        claim = contest.claims.pop(number)
        points = self.points or claim.points
        context.record(CONTEST_ENTRY, key, number, replace(claim, points=points, is_waiting=False))
        is_own = claim.player == context.player_id
        context.emit(ClaimApproved(contest.name, context.players[claim.player], claim.points, points, is_own))


class ClaimDeclined(ClaimAnswered, frozen=True, tag="claim_declined"):
    reason: str = ""

    def words(self) -> str:
        declined = f"The gamesmaster declined a claim by {self.player} in {self.contest}"
        return f"{declined}: “{self.reason}”" if self.reason else f"{declined}."


class DeclineClaim(Action, frozen=True, tag="decline_claim"):
    """Turns a claim down. Its photo is deleted."""

    label = "Decline"
    is_clerical = True
    claim: _ClaimId
    reason: Annotated[str, about("Why", "Optional. Everyone will read this in the log.", max_length=300)] = ""

    @classmethod
    def choices(cls, view: View[Any], subject: str) -> dict[str, Choices]:
        return _claim_choices(view)

    def apply(self, context: MoveContext[Any]) -> None:
        key, number = read_entry_id(self.claim)
        contest = context.campaign.contests[key]
        claim = contest.claims.pop(number)
        context.record(CONTEST_ENTRY, key, number, None)
        context.emit(ClaimDeclined(contest.name, context.players[claim.player], self.reason))


class EntryTakenDown(ClericalEvent, frozen=True, tag="contest_entry_taken_down"):
    contest: str
    by: Player
    is_own_claim: bool = False

    def words(self) -> str:
        if self.is_own_claim:
            return f"{self.by} withdrew a claim in {self.contest}."
        return sentence(f"{self.by} took an entry out of {self.contest}.")


class TakeDownEntry(Action, frozen=True, tag="take_down_entry"):
    """Withdraws a claim of your own that waits or, for a gamesmaster, any entry. Its points and photo go."""

    label = "Take it down"
    warning = "Take this down, with its points and any photo?"
    is_clerical = True
    entry: Annotated[str, about("Entry", min_length=1, max_length=24)]

    def check(self, view: View[Any], subject: str) -> None:
        key, number = read_entry_id(self.entry)
        if key not in view.contests or not 0 < number <= view.contests[key].entries_made:
            raise Refusal("No contest has that entry.")
        if not view.is_gamesmaster and self.entry not in own_claims(view):
            raise NotYours("You can withdraw only a claim of your own that waits. Ask the gamesmaster.")

    def apply(self, context: MoveContext[Any]) -> None:
        key, number = read_entry_id(self.entry)
        contest = context.campaign.contests[key]
        claim = contest.claims.pop(number, None)
        context.record(CONTEST_ENTRY, key, number, None)
        is_own_claim = claim is not None and claim.player == context.player_id
        context.emit(EntryTakenDown(contest.name, context.person(context.seat), is_own_claim))
