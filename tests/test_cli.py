import json
import re
import socket
import stat
import subprocess
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.formats.fixtures import CATALOGUE, ROSTER, SYSTEM, zipped
from tests.live_server import WARROOM, serving


def warroom(*arguments):
    return subprocess.run([WARROOM, *map(str, arguments)], capture_output=True, text=True, timeout=120)


def call(server, path, token, body=None, key=""):
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": key}
    request = urllib.request.Request(server.url + path, body and json.dumps(body).encode(), headers)
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=30) as answer:
        return json.load(answer)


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
        (["simulate", "galaxy", "--set", "speed=9"], "no field called “speed”"),
        (["simulate", "galaxy", "--against", "fortnight"], "try usual, weekend or season"),
        (["simulate", "galaxy", "--map", "README.md"], "is not a JSON object"),
        (["simulate", "chess"], "no ruleset called “chess”"),
        (["simulate", "convoy-war", "--players", 1], "--players"),
        (["simulate", "convoy-war", "--players", 49], "from 2 to 48"),
        (["serve", "--url", "example.org"], "give an address"),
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
    assert "too few starts" in warroom("simulate", "galaxy", *options, "--players", 3).stderr


def test_a_taken_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is taken" in warroom("serve", "--data", tmp_path, "--port", taken.getsockname()[1]).stderr


def test_the_first_start_makes_a_private_key_that_lasts(tmp_path):
    data = tmp_path / "data"
    with serving(data) as server:
        assert server.host_link.startswith(f"{server.url}/host/")
    key = (data / "secret-key").read_text()
    with serving(data):
        assert (data / "secret-key").read_text() == key
        assert {stat.S_IMODE(file.stat().st_mode) for file in data.iterdir()} == {0o600}
    assert len(key) >= 50


def test_eight_order_at_once_each_sending_three_times(tmp_path):
    data = tmp_path / "data"
    made = warroom("demo", "--data", data, "--ruleset", "convoy-war", "--players", 8, "--turns", 2, "--json")
    [campaign] = json.loads(made.stdout)["campaigns"]
    master, *players = campaign["seats"]
    assert [seat["role"] for seat in campaign["seats"]] == ["gamesmaster"] + ["player"] * 8
    home = f"/api/campaigns/{campaign['id']}"
    with serving(data) as server:
        length = call(server, home, master["token"])["view"]["log_length"]
        prompts = [(seat["token"], call(server, f"{home}/prompts", seat["token"])["prompts"][0]) for seat in players]
        requests = [(token, {"task": prompt["task"], "action": prompt["default"]}) for token, prompt in prompts] * 3
        with ThreadPoolExecutor(24) as pool:
            assert all(a["saved"] for a in pool.map(lambda r: call(server, f"{home}/actions", *r, "key"), requests))
        texts = [entry["text"] for entry in call(server, f"{home}/log?after={length}", master["token"])["entries"]]
    assert sum(text.endswith("sealed orders.") for text in texts) == 8
    assert sum(text.startswith("All orders") for text in texts) == 1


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
