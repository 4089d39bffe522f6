from tests.server.disasters import kill_the_server, lose_a_node_and_the_database


def test_what_was_acknowledged_outlives_sigkill(tmp_path):
    assert "is sound" in kill_the_server(tmp_path, 3, "1")


def test_two_nodes_behind_nginx_outlive_a_kill_and_a_crash_of_postgresql(tmp_path):
    assert "is sound" in lose_a_node_and_the_database(tmp_path, players=8, rounds=1, actions_between=40)
