"""A battle report on its way from being filed to being final (CO-1).

A game keeps `filings` by task subject. Its `advance` takes the `decided` ones and gives them their effect.
"""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from warroom.engine.actions import Action
from warroom.engine.context import Context
from warroom.engine.fields import about
from warroom.engine.state import GAMESMASTER, HOUR, Campaign
from warroom.engine.tasks import Caution, Task
from warroom.engine.text import sentence
from warroom.engine.view import View
from warroom.engine.working import Working

NEVER_PLAYED = "It counts as never played."
R = TypeVar("R")


class Replaced(Struct, Generic[R], frozen=True):
    report: R | None
    reporter: str
    headline: str


class Filing(Struct, Generic[R], frozen=True):
    UNVERIFIED: ClassVar[tuple[str, ...]] = ("previous",)

    # None once the gamesmaster has ruled that the battle was never played.
    report: R | None
    headline: str = ""
    reporter: str = ""
    at: int = 0
    # Counts corrections, so that nobody confirms a report that has changed since they read it.
    revision: int = 0
    awaited: tuple[str, ...] = ()
    disputer: str = ""
    note: str = ""
    # How it became final.
    how: str = ""
    # The seats that may read of it, if it is secret.
    audience: tuple[str, ...] = ()
    sides: tuple[str, ...] = ()
    # The report that this one corrects, to show what changed.
    previous: Replaced[R] | None = None


def file(
    context: Context[Any],
    report: object,
    sides: tuple[str, ...],
    headline: str,
    workings: tuple[Working, ...],
    audience: tuple[str, ...] = (),
) -> None:
    """A player's report awaits their opponents. The gamesmaster's is final at once."""
    filings = context.game.filings
    if context.as_gamesmaster:
        filings[context.subject] = Filing(report, how="settled by the gamesmaster", sides=sides)
        context.log(f"Report by the gamesmaster: {headline}.", "CO-1", *workings, to=audience)
        return
    earlier = filings.get(context.subject)
    revision = earlier.revision + 1 if earlier else 1
    side = _side_of(context, sides)
    others = tuple(other for other in sides if other != side)
    previous = Replaced(earlier.report, earlier.reporter, earlier.headline) if earlier else None
    filings[context.subject] = Filing(
        report, headline, side, context.now, revision, others, audience=audience, sides=sides, previous=previous
    )
    kind, verb = "Corrected report" if revision > 1 else "Report", "confirms" if len(others) == 1 else "confirm"
    context.log(
        f"{kind} by {context.player}. If {context.names(others)} {verb}: {headline}.", "CO-1", *workings, to=audience
    )


def _side_of(context: Context[Any], sides: tuple[str, ...]) -> str:
    """Anyone who is no side themselves answers for the task's first owner."""
    return context.player_id if context.player_id in sides and not context.as_gamesmaster else context.owners[0]


def decided(context: Context[Any], filings: dict[str, Filing[R]]) -> list[tuple[str, Filing[R]]]:
    """Takes them out of `filings`."""
    found = [(subject, filings.pop(subject)) for subject, filing in list(filings.items()) if filing.how]
    context.played += [filing.sides for _, filing in found if filing.report is not None]
    return found


def close_all(context: Context[Any]) -> None:
    """As the campaign ends, accepts each report that nobody has disputed. The rest count as never played (CO-5)."""
    filings: dict[str, Filing[object]] = context.game.filings
    for subject, filing in filings.items():
        if filing.how:
            continue
        if filing.disputer:
            filings[subject] = replace(filing, report=None, how="never played")
        else:
            filings[subject] = replace(filing, awaited=(), how="undisputed at the end, so accepted")


def _change(context: Context[Any], **changes: Any) -> None:
    context.game.filings[context.subject] = replace(context.game.filings.get(context.subject, Filing(None)), **changes)


class Confirm(Action, frozen=True, tag="confirm"):
    label = "Confirm"
    undo = "unless rolled"

    def apply(self, context: Context[Any]) -> None:
        awaited = context.game.filings[context.subject].awaited
        awaited = tuple(side for side in awaited if side != _side_of(context, awaited))
        how = "unanswered, so accepted" if context.by_default else f"confirmed by {context.actor.plain_name}"
        _change(context, awaited=awaited, how="" if awaited else how)


class Dispute(Action, frozen=True, tag="dispute"):
    label = "Dispute"
    note: Annotated[
        str, about("What is wrong", "The gamesmaster decides. The log keeps it.", min_length=1, max_length=500)
    ]

    def apply(self, context: Context[Any]) -> None:
        filing = context.game.filings[context.subject]
        _change(context, disputer=context.player_id, note=self.note)
        text = f"{context.player} disputes the report by {context.players[filing.reporter]}: “{self.note}”"
        context.log(text, "CO-1", to=filing.audience and (*filing.audience, context.player_id, GAMESMASTER))


class Uphold(Action, frozen=True, tag="uphold"):
    label = "Accept as reported"
    undo = "unless rolled"

    def apply(self, context: Context[Any]) -> None:
        _change(context, how="accepted by the gamesmaster")


class Void(Action, frozen=True, tag="void"):
    label = "Count as never played"
    warning = "Count this as never played? Nobody gets losses or rewards."

    def apply(self, context: Context[Any]) -> None:
        _change(context, report=None, how="never played")


ACTIONS: tuple[type[Action], ...] = (Confirm, Dispute, Uphold, Void)


def tasks(
    campaign: Campaign[Any],
    subject: str,
    title: str,
    report: type[Action],
    settle: type[Action],
    clock: str = "",
    if_never_played: str = "",
) -> Iterator[Task]:
    """For a battle that has been played. Before any report, there is only the gamesmaster's chance to file one.

    `if_never_played` says all that would follow from that, if it is more than nothing, such as who gives ground.
    """
    filing: Filing[object] | None = campaign.game.filings.get(subject)
    if filing and filing.how:
        return
    version, gamesmaster = f"{subject}-{filing.revision if filing else 0}", (GAMESMASTER,)
    heading = sentence(title)
    warnings = (Caution(Void, f"Count this as never played? {if_never_played}"),) if if_never_played else ()
    if filing and filing.disputer:
        yield Task(
            id=f"dispute-{version}",
            title=f"Settle {title}",
            owners=gamesmaster,
            offers=(settle, Uphold, Void),
            default=Void(),
            if_silent=f"{NEVER_PLAYED} {if_never_played}".strip(),
            warnings=warnings,
            clock=clock or f"dispute-{subject}",
            subject=subject,
        )
        return
    if filing:
        for player in filing.awaited:
            yield Task(
                id=f"confirm-{version}-{player}",
                title=f"Confirm {title}",
                owners=(player,),
                offers=(Confirm, report, Dispute),
                default=Confirm(),
                if_silent="The report is accepted.",
                clock=clock or f"confirm-{subject}",
                not_before=filing.at + campaign.game.settings.confirm_hours * HOUR,
                is_patient=True,
                subject=subject,
            )
        reporter = (filing.reporter,)
        yield Task(
            id=f"correct-{version}", title=heading, owners=reporter, offers=(report,), waits=False, subject=subject
        )
    offers = (Uphold, settle, Void) if filing else (settle, Void)
    yield Task(
        id=f"settle-{version}",
        title=heading,
        owners=gamesmaster,
        offers=offers,
        waits=False,
        subject=subject,
        warnings=warnings,
    )


# The kinds of task that a filed report opens.
KINDS = ("confirm", "correct", "settle", "dispute")


def why_over(view: View[Any], filing: Filing[Any] | None, kind: str) -> str:
    if filing is None:
        return "the battle has been settled"
    if filing.disputer:
        return f"{view.players[filing.disputer]} disputed the report, so the gamesmaster decides"
    if kind == "confirm" and view.me not in filing.awaited:
        return "you have confirmed it already"
    return (
        f"{view.players[filing.reporter]} has sent {'a new' if filing.revision > 1 else 'a'} report, which comes first"
    )
