import json
import re

import pytest

from tests.formats.fixtures import CATALOGUE, ROSTER, SYSTEM, zipped
from tests.live_server import warroom


@pytest.mark.parametrize("key", ["convoy-war", "sea-zones", "galaxy", "hex-conquest", "sector-war"])
def test_a_seed_gives_the_same_report_on_any_number_of_cores(key):
    first, second = (
        json.loads(
            warroom("simulate", key, "--games", 5, "--set", "weekend", "--seed", 7, "--cores", cores, "--json").stdout
        )
        for cores in "13"
    )
    assert (first["games"], first["finished"]) == (5, 5)
    assert first | {"seconds": 0} == second | {"seconds": 0}


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (["simulate", "galaxy", "--set", "last_turn=soon"], "Last turn must be a whole number"),
        (["simulate", "galaxy", "--set", "speed=9"], "no house rule called “speed”; try step_hours"),
        (["simulate", "galaxy", "--set", "last TURN=soon"], "Last turn must be a whole number"),
        (["simulate", "galaxy", "--against", "fortnight"], "try usual, weekend, season or club"),
        (["simulate", "galaxy", "--map", "README.md"], "is not a map or house rules"),
        (["simulate", "chess"], "no ruleset called “chess”"),
        (["simulate", "convoy-war", "--players", 1], "--players"),
        (["simulate", "convoy-war", "--players", 49], "from 2 to 48"),
        (["serve", "--url", "example.org"], "give an address"),
        (["serve", "--listen", "0.0.0.0"], "--listen goes with --url"),
        (["backup", "--data", "/nowhere", "-o", "x"], "There is no Warroom in"),
        (["demo", "--data", "/dev/null/data"], "Cannot keep data in"),
    ],
)
def test_an_error_is_one_sentence(arguments, sentence):
    done = warroom(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert sentence in done.stderr


def test_simulate_compares_two_sets_on_a_map_and_writes_a_report(tmp_path):
    places = [{"name": f"Star {n}", "x": 100 * n, "y": 100, "start": n in (1, 6)} for n in range(1, 7)]
    chart = {"places": places, "routes": [[n, n + 1] for n in range(1, 6)]}
    (file := tmp_path / "map.json").write_text(json.dumps({"warroom_map": 1, "map": chart}))
    options = ("--map", file, "--games", 12, "--set", "last_turn=3", "--against", "last_turn=5", "--seed", 1)
    done = warroom("simulate", "galaxy", *options, "--players", 2, "--report", tmp_path / "lab.html")
    first, second, *with_absences = re.findall(r"  Turns +([0-9.]+)", done.stdout)
    assert (first, second, len(with_absences)) == ("3.0", "5.0", 2)
    report = (tmp_path / "lab.html").read_text()
    assert ("At Star 6 (6)" in report, "Lanchester" in report, "<link" in report) == (True, True, False)
    assert "not a map of Hex Conquest" in warroom("simulate", "hex-conquest", "--map", file).stderr
    assert "too few starts" in warroom("simulate", "galaxy", *options, "--players", 3).stderr
    warroom("simulate", "galaxy", "--set", "no_such=1", "--report", tmp_path / "lab.html")
    assert (tmp_path / "lab.html").read_text() == report


def test_read_shows_a_list_and_finds_a_catalogues_game_system(tmp_path):
    for name, data in {"fleet.rosz": zipped(a_ros=ROSTER), "navy.cat": CATALOGUE, "void.gst": SYSTEM}.items():
        (tmp_path / name).write_bytes(data)
    assert "295  in 2 units" in warroom("read", tmp_path / "fleet.rosz").stdout
    cards = json.loads(warroom("read", tmp_path / "navy.cat", "--json").stdout)["cards"]
    assert {card["name"]: card["points"] for card in cards}["Rail Battery"] == 9


def test_a_campaign_moves_to_another_installation(tmp_path):
    here, there, file = tmp_path / "here", tmp_path / "there", tmp_path / "war.json"
    [old] = json.loads(warroom("demo", "--data", here, "--ruleset", "galaxy", "--json").stdout)["campaigns"]
    assert warroom("export", old["id"], "--data", here, "-o", file).returncode == 0
    assert "is sound" in warroom("verify", file).stdout
    [new] = json.loads(warroom("import", file, "--data", there, "--json").stdout)["campaigns"]
    assert [seat["name"] for seat in new["seats"]] == [seat["name"] for seat in old["seats"]]
    assert not any(seat["token"] in file.read_text() for seat in old["seats"])
    assert "no campaign with that id" in warroom("export", old["id"], "--data", there, "-o", file).stderr
    assert "is sound" in warroom("verify", file).stdout
