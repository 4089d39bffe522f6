"""Sea Zones between sides of three, in rounds: Ana and Cleo fight Ben and Dev."""

import pytest

from tests.browser.replaying import replay
from tests.rulesets.sea_zones.table import NONE, SIX, Table
from warroom.engine.state import GAMESMASTER, SPECTATOR

AT_THE_TABLE = ("Ana", "Cleo", "Ben", "Dev")


@pytest.mark.rule("CO-7", "SZ-38", "SZ-39", "SZ-40")
def test_a_two_v_two_from_its_challenge_to_the_end_of_the_last_round(server, new_phone):
    phone = new_phone()
    table = Table(SIX, sides=2, rounds=1, declared=NONE, secret=(1,) * 6, deployment_xp=99, add_piece_xp=99)
    campaign = replay(server, phone.page.request, table)

    def as_player(name, page="encounter?id=1"):
        campaign.open(phone, table.seat(name), page)

    def tick(name, role="checkbox"):
        phone.page.get_by_role(role, name=name).first.check()

    as_player("Ana", "")
    phone.sees("Find an opponent for round 1")
    phone.inspect("sz-pairs-now")
    phone.go("Go to the board")
    for name in ("Ben", "Dev"):
        tick(name)
    tick("Control", "radio")
    phone.tap("Send the challenge")
    phone.sees("are allies, and never fight each other")
    tick("Cleo", "radio")
    phone.inspect("sz-pairs-board")
    phone.go("Send the challenge")
    for name, words in (("Cleo", "asks you to join a 2 v 2"), ("Ben", "It costs you nothing"), ("Dev", "beside Ben")):
        as_player(name, "")
        phone.sees(words)
        phone.go("Accept")

    phone.go("Seal your force")
    as_player("Ana")
    phone.does_not_see("d_ship")
    phone.go("Seal your force")
    as_player("Cleo")
    phone.sees("Ana's force, 400 points: a_ship")
    phone.inspect("sz-pairs-force")
    phone.go("Seal your force")
    as_player("Ben")
    phone.go("Seal your force")
    as_player("Ana")
    phone.go("Use the game's own method")
    phone.type("Pieces of terrain", "0")
    phone.go("Use the game's own method")
    for name, victim in (("Ana", "Ben"), ("Cleo", "Dev"), ("Ben", "Ana"), ("Dev", "Ana")):
        as_player(name)
        tick(f"Kill Commodore against {victim}")
        phone.go("Seal your objectives")
    phone.go("Agreed")

    as_player("Elin", "allies")
    phone.sees("Secret objectives: Kill Commodore against Ben.")
    phone.inspect("sz-pairs-allies")
    campaign.open(phone, GAMESMASTER, "desk")
    phone.sees("Still without a game:")
    phone.inspect("sz-pairs-desk")
    as_player("Cleo")
    phone.sees("Kill Commodore against Ben")
    phone.does_not_see("Kill Commodore against Ana")
    for fate, ship in (("Sunk", "b_ship"), ("Prized", "d_cruiser"), ("Prized", "d1"), ("Sunk", "a1")):
        phone.tap(fate, phone.page.locator("main li", has_text=ship))
    phone.page.locator("[aria-pressed=true]").nth(3).wait_for()
    phone.inspect("sz-pairs-sheet")
    for name in AT_THE_TABLE:
        as_player(name)
        phone.tap("The game is over")
        phone.sees("Report the result" if name == "Dev" else "You have answered")

    # 180, twice 60 and 25 for the prizes, and 10% of the limit of 1,200 for Ben's commodore.
    phone.sees("a Crushing Victory for Ana and Cleo, 470 to 25")
    phone.inspect("sz-pairs-report")
    phone.go("Send to Ana and Cleo")
    as_player("Cleo")
    phone.sees("Share of the prizes: d_cruiser.")
    phone.inspect("sz-pairs-confirm")
    phone.go("Confirm")
    phone.inspect("sz-pairs-result")
    phone.go("Buy a Control Point")
    phone.sees("1 of 9")
    phone.inspect("sz-pairs-standings")
    as_player("Elin", "")
    phone.go("Sit this round out")
    phone.inspect("sz-pairs-resting")
    campaign.open(phone, SPECTATOR, "board")
    phone.sees("Ana and Cleo v Ben and Dev")
    phone.inspect("sz-pairs-spectator")

    # The last round is over, and the ending waits for the one offer that is still open.
    as_player("Ana", "")
    phone.go("Keep the XP")
    as_player("Femi", "")
    phone.sees("The last round is over.")
    phone.inspect("sz-pairs-ended")
