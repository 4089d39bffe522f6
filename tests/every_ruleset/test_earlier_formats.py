"""Campaigns that were exported in stored format 1, with corrections, absences and departures in them."""

import lzma
from pathlib import Path

import pytest

from warroom.storage import campaign_file
from warroom.storage.verify import verify

EXPORTED = Path(__file__).parent / "exported"


def exported(ruleset):
    if not ruleset.upgrades:
        pytest.skip("This ruleset has had only one stored format.")
    paths = sorted(EXPORTED.glob(f"{ruleset.key}-*.json.xz"))
    assert paths
    return [campaign_file.read(lzma.decompress(path.read_bytes())) for path in paths]


def test_they_verify(ruleset):
    for file in exported(ruleset):
        assert "is sound" in verify(file)


def test_a_deadline_that_gave_its_defaults_in_another_order_verifies():
    packed = (EXPORTED / "two-defaults-at-a-deadline.json.xz").read_bytes()
    assert "is sound" in verify(campaign_file.read(lzma.decompress(packed)))
