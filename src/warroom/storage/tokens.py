"""The secrets in links. Only their hashes are stored."""

import base64
import hashlib
import secrets

from django.utils.crypto import salted_hmac

from warroom.engine.refusal import Refusal
from warroom.storage.models import Installation

SHORTEST_KEY = 16
LONGEST_KEY = 200


def fresh() -> str:
    return secrets.token_urlsafe(18)


def join_code() -> str:
    """Shorter, so that its QR code scans from across a table."""
    return secrets.token_urlsafe(9)


def derived(purpose: str, key: str) -> str:
    """The same token for the same request, so that a retry gets the seat whose first answer was lost."""
    if len(key) < SHORTEST_KEY:
        raise Refusal(f"This request hands out a seat, so its key must be at least {SHORTEST_KEY} random characters.")
    return base64.urlsafe_b64encode(
        salted_hmac(purpose, key, installation_secret(), algorithm="sha256").digest()[:18]
    ).decode()


def installation_secret() -> str:
    """Gives the secret that all nodes share, which is made on first use."""
    installation, _ = Installation.objects.get_or_create(id=1, defaults={"secret": lambda: secrets.token_urlsafe(50)})
    return installation.secret


def for_new_link(campaign_id: str, key: str) -> str:
    return derived(f"link {campaign_id}", key)


def hashed(secret: str | bytes) -> str:
    return hashlib.sha256(secret.encode() if isinstance(secret, str) else secret).hexdigest()
