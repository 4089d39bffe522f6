import hashlib
import hmac
from collections import Counter

import pytest

from warroom.engine.dice import Dice, NeedsSeed, Roll


def test_a_roll_is_the_documented_hmac_of_seed_and_purpose():
    digest = hmac.new(b"seed", b"turn 1/raid", hashlib.sha256).hexdigest()
    dice = Dice("seed")
    assert dice.roll("turn 1/raid", 20) == int(digest, 16) % 20 + 1
    assert dice.rolls == [Roll("turn 1/raid", 20, int(digest, 16) % 20 + 1)]


def test_one_roll_does_not_disturb_another():
    dice = Dice("seed")
    for number in range(5):
        dice.roll(f"something else {number}")
    assert dice.roll("this", 1000) == Dice("seed").roll("this", 1000) != Dice("other").roll("this", 1000)


def test_faces_are_even():
    faces = Counter(Dice("seed").roll(str(number)) for number in range(12_000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(1850 < times < 2150 for times in faces.values())


def test_a_previews_dice_refuse():
    with pytest.raises(NeedsSeed):
        Dice(None).roll("anything")
