"""Campaigns that were exported in stored format 1, with corrections, absences and departures in them."""

import lzma
from pathlib import Path

from warroom.storage import campaign_file
from warroom.storage.verify import verify

EXPORTED = Path(__file__).parent / "exported"


def exported(ruleset):
    paths = sorted(EXPORTED.glob(f"{ruleset.key}-*.json.xz"))
    assert paths
    return [campaign_file.read(lzma.decompress(path.read_bytes())) for path in paths]


def test_they_verify(ruleset):
    for file in exported(ruleset):
        assert "is sound" in verify(file)
