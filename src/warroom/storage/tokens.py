"""The secrets in links. Only their hashes are stored."""

import base64
import hashlib
import secrets

from django.utils.crypto import salted_hmac

from warroom.engine.refusal import Refusal
from warroom.storage.models import Installation

_TOKEN_BYTES = 18
SHORTEST_KEY = 16
LONGEST_KEY = 200


def fresh() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)


def join_code() -> str:
    """Makes the code of a join link. It is shorter than a token, so that its QR code scans from across a table."""
    return secrets.token_urlsafe(9)


def derived(purpose: str, key: str) -> str:
    """Makes a token from a request's key, so that a retry gets the same seat as the answer that was lost."""
    if len(key) < SHORTEST_KEY:
        raise Refusal(f"This request hands out a seat, so its key must be at least {SHORTEST_KEY} random characters.")
    digest = salted_hmac(purpose, key, installation_secret(), algorithm="sha256").digest()
    return base64.urlsafe_b64encode(digest[:_TOKEN_BYTES]).decode()


def installation_secret() -> str:
    """Gives the secret that all nodes share, which is made on first use."""
    installation, _ = Installation.objects.get_or_create(id=1, defaults={"secret": lambda: secrets.token_urlsafe(50)})
    return installation.secret


def for_new_link(campaign_id: str, key: str) -> str:
    """Gives the token of the link that an action with this key makes."""
    return derived(f"link {campaign_id}", key)


def hashed(secret: str | bytes) -> str:
    return hashlib.sha256(secret.encode() if isinstance(secret, str) else secret).hexdigest()
