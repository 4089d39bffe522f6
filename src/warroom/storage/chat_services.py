"""Reading a chat's address, and sending to it. Apprise knows the services; we decide which it may reach."""

import logging
import re
from functools import lru_cache
from typing import Any, Literal

from django.conf import settings

from warroom.engine.refusal import Refusal
from warroom.engine.text import listed

LONGEST_ADDRESS = 500
_LONGEST_SERVICE_NAME = 60
# The allowed services, by Apprise's name. Each has a fixed server except ntfy, whose server is checked.
_SERVICES = {
    "discord": "Discord",
    "slack": "Slack",
    "tgram": "Telegram",
    "ntfy": "ntfy",
    "ntfys": "ntfy",
    "pover": "Pushover",
}
# The options that an address may have. Some of Apprise's others open files and addresses.
_OPTIONS = {"mode", "thread", "topic", "wait"}
# Ways in which people are given an address that Apprise does not read, each with the way that it does.
_SPELLINGS = (
    (r"^https://(?:\w+\.)?discord(?:app)?\.com/api/(?:v\d+/)?", "https://discord.com/api/"),
    (r"(?<=[?&])thread_id=", "thread="),
    (r"^(?:ntfys?://)?ntfy\.sh/", "https://ntfy.sh/"),
)
# Apprise gives a service's status only in its log. ntfy adds two digits of its own.
_GONE = re.compile(r"error=(401|404|410)")

Delivery = Literal["sent", "failed", "gone"]


@lru_cache(maxsize=1024)
def service_at(address: str) -> Any:
    """Gives Apprise's sender for an address. It is cached because it remembers the service's rate limits."""
    import apprise  # Slow to import, and most installations never need it.

    return apprise.Apprise.instantiate(address)


def read_address(typed: str) -> tuple[str, str]:
    """Checks a typed address. Gives the service's name, and the address as Apprise spells it."""
    if len(typed) > LONGEST_ADDRESS:
        raise Refusal(f"An address is at most {LONGEST_ADDRESS} characters.")
    address = typed
    for spelling, usual in _SPELLINGS:
        address = re.sub(spelling, usual, address)
    name = _allowed_service(address)
    if name == "Discord":
        # The webhook keeps the picture that the club gave it.
        address += ("&" if "?" in address else "?") + "avatar=no"
    if name and (service := service_at(address)):
        _check_destination(name, service)
        return name, address
    if not settings.NOTIFIES_ANY_ADDRESS:
        allowed = listed(dict.fromkeys(_SERVICES.values()), "or")
        raise Refusal(f"That is not an address of {allowed}, which are all that this Warroom's host allows.")
    if not (service := service_at(typed)):
        raise Refusal("Apprise, which sends the notices, does not know that kind of address.")
    return str(service.service_name)[:_LONGEST_SERVICE_NAME], typed


def _allowed_service(address: str) -> str:
    """Gives the name of the address's service, or "" if it is not an allowed one."""
    from apprise.plugins import url_to_dict

    # The address is only parsed here, since setting a service up may already open a file.
    parts = url_to_dict(address)  # type: ignore[no-untyped-call]
    if not parts or not _OPTIONS.issuperset(parts["qsd"]):
        return ""
    name = _SERVICES.get(parts["schema"], "")
    if name == "ntfy" and parts["mode"] != "cloud":
        return ""
    return name


def _check_destination(name: str, service: Any) -> None:
    """Refuses an address whose topic or chat is unreadable, which Apprise would drop without a word."""
    # Apprise reads "my secret topic" as three topics, each of which anyone could guess.
    if name == "ntfy" and len(service.topics) != 1:
        raise Refusal("Give one topic after https://ntfy.sh/, made only of the letters A to Z, digits, - and _.")
    # With no chat named, Apprise would send to whoever last wrote to the bot.
    if name == "Telegram" and not service.targets:
        raise Refusal("Give the chat after the bot's token: tgram://BOT-TOKEN/CHAT-ID, or tgram://BOT-TOKEN/@CHANNEL.")


def length_for(service: Any, text: str) -> int:
    """Measures text as the service does, in bytes or in characters."""
    return len(text.encode()) if service.maxlen_in_bytes else len(text)


def shortened(service: Any, text: str, room: int) -> str:
    """Cuts text to fit the `room`, ending it with an ellipsis."""
    if length_for(service, text) <= room:
        return text
    room -= length_for(service, "…")
    if service.maxlen_in_bytes:
        return text.encode()[:room].decode(errors="ignore") + "…"
    return text[:room] + "…"


def deliver(service: Any, title: str, body: str) -> Delivery:
    """Sends a message. The result is "gone" if the service says that there is no such address."""
    import apprise

    result = apprise.Apprise(service).notify(body=body, title=title, body_format="text", log_level=logging.WARNING)
    if result:
        return "sent"
    return "gone" if any(_GONE.search(entry.message) for entry in result.logs()) else "failed"
