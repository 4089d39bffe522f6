"""Handing out links: the host's, a gamesmaster's with a new campaign, and a player's on joining."""

from collections.abc import Mapping
from typing import Annotated, Any

import msgspec
from django.db import transaction
from msgspec import Meta, Struct

from warroom.club.expected_players import ExpectPlayers
from warroom.club.meetings import SetMeetings
from warroom.club.moves import Move
from warroom.club.sides import NameSides, PickSide, SideNames
from warroom.club.submission import Submission
from warroom.engine import saves, state
from warroom.engine.actions import Action
from warroom.engine.fields import about
from warroom.engine.inputs import read
from warroom.engine.ruleset import Ruleset
from warroom.engine.state import DEPUTY, GAMESMASTER, GUEST, MOST_PLAYERS, CampaignName
from warroom.rulesets import ruleset_called
from warroom.storage import sql, tokens, writer
from warroom.storage.models import Campaign, Host, Seat

ExpectedPlayers = Annotated[
    Annotated[int, Meta(ge=2, le=MOST_PLAYERS)] | None, about("About how many players?", "A guess will do.")
]


class NewCampaign(Struct, frozen=True, forbid_unknown_fields=True):
    name: CampaignName
    ruleset: Annotated[str, about("Ruleset")]
    play_as: Annotated[
        str,
        about("Your name, if you play too", "You will then see no more secrets than any other player.", max_length=30),
    ] = ""
    players: ExpectedPlayers = None
    sides: SideNames = ()


def campaign_id_from(secret: str) -> str:
    return tokens.hashed(f"campaign {secret}")[:12]


def issue(campaign_id: str, seat: str, token: str = "") -> str:
    """Makes a link for a seat, and gives its token."""
    token = token or tokens.fresh()
    Seat.objects.get_or_create(token_hash=tokens.hashed(token), campaign_id=campaign_id, seat=seat)
    return token


@transaction.atomic
def hand_out(ruleset: Ruleset, campaign_id: str, site: str) -> dict[str, Any]:
    """Makes a new link for every seat."""
    campaign = saves.load(ruleset, bytes(Campaign.objects.get(id=campaign_id).state))
    seat_tokens = {seat: issue(campaign_id, seat) for seat in names_of_seats(campaign)}
    return described(campaign_id, ruleset.key, campaign, seat_tokens, site)


def names_of_seats(campaign: state.Campaign[Any]) -> dict[str, str]:
    """Gives the name of each seat's holder. A gamesmaster who plays has one seat for both roles."""
    names = {GAMESMASTER: "Gamesmaster"} | {player: campaign.players[player].name for player in campaign.present}
    if plays := campaign.player_of(GAMESMASTER):
        names[GAMESMASTER] = f"{names.pop(plays)}, the gamesmaster"
    if campaign.is_gamesmaster(DEPUTY) and campaign.people.deputy:
        names[DEPUTY] = f"{campaign.people.deputy.name}, second gamesmaster"
    return names


def described(
    campaign_id: str, ruleset_key: str, campaign: state.Campaign[Any], seat_tokens: Mapping[str, str], site: str
) -> dict[str, Any]:
    """Gives a campaign and its seats' links, as the commands and the API print them."""
    links = []
    for seat, name in names_of_seats(campaign).items():
        token = seat_tokens[seat]
        role = GAMESMASTER if seat in (GAMESMASTER, DEPUTY) else "player"
        links.append({"name": name, "role": role, "link": f"{site}/seat/{token}", "token": token})
    url = f"{site}/c/{campaign_id}/"
    return {"id": campaign_id, "name": campaign.name, "ruleset": ruleset_key, "url": url, "seats": links}


def create_campaign(
    details: Mapping[str, Any],
    house_rules: Mapping[str, Any],
    key: str,
    *,
    meetings: Mapping[str, Any] | None = None,
    from_text: bool = False,
) -> tuple[str, str]:
    """Creates a campaign, once for each request. Gives its id and the gamesmaster's token.

    `meetings` has the fields of the action that says when the club meets.
    """
    wanted = read(NewCampaign, details, from_text=from_text)
    ruleset = ruleset_called(wanted.ruleset)
    settings = read(ruleset.settings, house_rules, from_text=from_text)
    first_actions: list[Action] = [ExpectPlayers(wanted.players)] if wanted.players else []
    if any(wanted.sides):
        first_actions.append(NameSides(wanted.sides, players_pick=True))
    if meetings is not None:
        first_actions.append(read(SetMeetings, meetings, from_text=from_text))
    token = tokens.derived(f"found {tokens.hashed(msgspec.json.encode((wanted, settings, *first_actions)))}", key)
    campaign_id = campaign_id_from(token)
    with sql.locked(campaign_id):
        if not Campaign.objects.filter(id=campaign_id).exists():
            writer.create(campaign_id, ruleset, wanted.name, settings)
            issue(campaign_id, GAMESMASTER, token)
            for action in first_actions:
                submission = Submission.of(Move(GAMESMASTER, None, action))
                writer.act(campaign_id, GAMESMASTER, submission, f"founding {action.tag()}")
            if wanted.play_as:
                writer.act(campaign_id, GAMESMASTER, Submission(None, "join", {"name": wanted.play_as}), "founding")
    return campaign_id, token


def join(campaign_id: str, submission: Submission, key: str, side: str = "") -> str:
    """Seats a new player, once for each request, and gives their token."""
    token = tokens.derived(f"join {campaign_id}", key)
    with sql.locked(campaign_id):
        # A repeat must not bring back a link that has been cancelled since.
        is_repeat = writer.has_acted(campaign_id, GUEST, key)
        player = join_as(GUEST, campaign_id, submission, key, side)
        return token if is_repeat else issue(campaign_id, player, token)


def join_as(seat: str, campaign_id: str, submission: Submission, key: str, side: str) -> str:
    """Makes a player of a guest or a gamesmaster, on any side that they picked, or does neither. Gives their id."""
    with sql.locked(campaign_id):
        player = writer.act(campaign_id, seat, submission, key).player
        if side:
            picker = player if seat == GUEST else seat
            writer.act(campaign_id, picker, Submission(None, PickSide.tag(), {"side": side}), tokens.hashed(key))
        return player


def is_host(token: str | None) -> bool:
    if not token:
        return False
    return Host.objects.filter(token_hash=tokens.hashed(token)).exists()


def has_host() -> bool:
    """Says whether anybody has opened the host's link."""
    return Host.objects.filter(is_claimed=True).exists()


def claim_host(token: str) -> None:
    """Marks the host's link as opened, so that it lasts beyond the next start."""
    Host.objects.filter(token_hash=tokens.hashed(token), is_claimed=False).update(is_claimed=True)


@sql.locked("host")
def new_host_token(*, is_claimed: bool = False) -> str:
    """Makes the host's token, and cancels any earlier one. Each start of a server replaces an unclaimed token."""
    token = tokens.fresh()
    Host.objects.all().delete()
    Host.objects.create(token_hash=tokens.hashed(token), is_claimed=is_claimed)
    return token
