from tests.browser.club import begin_creating
from tests.live_server import free_port, serving
from tests.server.nginx import proxying


def test_behind_a_proxy_a_form_outlives_its_server_and_the_host_archives_and_deletes(new_phone, tmp_path):
    url, node, host = f"https://localhost:{(port := free_port())}", free_port(), new_phone(ignore_https_errors=True)
    with proxying(port, node):
        with serving(tmp_path / "data", "--url", url, port=node) as server:
            begin_creating(host, server, "The Salt War", "Galaxy")
            host.go("Create the campaign")
            host.inspect("lobby-open")
            host.go("Close the join link")
            host.sees("Joining is closed")
            host.type("Message to everyone", "Bring dice")
        host.tap("Announce")
        host.sees("Warroom did not answer. Nothing here is lost")
        with serving(tmp_path / "data", "--url", url, port=node):
            host.go("Announce")
            host.sees("The gamesmaster says: “Bring dice”")
            host.go("All campaigns")
            host.go("Every campaign")
            host.unfold("The Salt War")
            host.go("Archive")
            host.unfold("Archived")
            host.inspect("every-campaign")
            host.go("Delete")
            host.sees("There is none yet")
            host.sees("The Salt War is deleted. It was backed up first")
            host.inspect("campaign-deleted")
            host.page.reload()
            host.does_not_see("is deleted")


def test_the_host_sees_a_visitor_s_demo_and_turns_demos_off(new_phone, own_server):
    host, visitor = new_phone(), new_phone()
    visitor.page.goto(own_server.url)
    visitor.go("Try a demo")
    host.page.goto(own_server.host_link)
    host.go("Continue as host")
    host.go("Every campaign")
    host.unfold("1 demo")
    host.inspect("visitors-demos")
    host.go("Turn demos off")
    host.sees("Demos are off")
    visitor.page.goto(own_server.url)
    visitor.does_not_see("Try a demo")
    visitor.inspect("front-without-demos")
    host.go("Turn demos on")
    visitor.page.reload()
    visitor.sees("Try a demo")
