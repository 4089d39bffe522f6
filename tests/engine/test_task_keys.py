import pytest

from warroom.engine.tasks import TaskKey


@pytest.mark.parametrize(
    ("key", "task_id"),
    [
        (TaskKey("start"), "start"),
        (TaskKey("orders", 3, player="p1"), "orders-3-p1"),
        (TaskKey("deployment", 0, player="p1"), "deployment-0-p1"),
        (TaskKey("settle", subject="3-p1-p2", revision=0), "settle-3-p1-p2-0"),
        (TaskKey("confirm", subject="3-p1-p2", revision=2, player="p2"), "confirm-3-p1-p2-2-p2"),
    ],
)
def test_a_key_gives_its_id_and_is_read_back_to_the_same(key, task_id):
    assert key.id == task_id
    assert (TaskKey.read(task_id).kind, TaskKey.read(f"{task_id}~1000").id) == (key.kind, task_id)


def test_a_key_is_about_a_whole_subject_only():
    key = TaskKey.read("confirm-3-p1-p12-1-p12")
    assert (key.turn, key.is_about("3-p1-p12"), key.is_about("3-p1-p1")) == (3, True, False)
