"""Accepting tasks, the three queue modes, and steering what is queued."""

from blockwright.core.base.exchange import Abandoned
from blockwright.journal.kit import Scene
from tests.contract.play import craft, events, goto, refusal, say, settled, status, untimed, wait

PIT = {"skill": "excavate", "shape": "box", "anchors": [[2, 64, -1], [4, 65, 1]]}


def dirt_heap(scene):
    scene.command("fill 2 64 -1 4 65 1 dirt")
    return scene.submit(PIT)


def dirt_left(scene):
    return scene.blocks((2, 64, -1), (4, 65, 1)).get("dirt", 0)


def test_a_task_is_accepted_before_any_time_passes_with_its_number_and_the_time(scene):
    before = scene.ticks
    reply = scene.call("mc_do", steps=[goto(5, 64, 0)])
    assert reply.data == {"task": 1, "status": "running", "text": "running #1 [12:00:00]"}
    assert scene.ticks == before


def test_wait_gives_the_outcome_in_the_same_call(scene):
    reply = scene.call("mc_do", steps=[goto(5, 64, 0)], wait=20)
    assert reply.data["status"] == "done" and reply.data["text"].startswith("done #1 [12:00:00-")
    assert int(scene.position()[0]) == 5


def test_a_wait_that_runs_out_leaves_the_task_running(scene):
    before = scene.ticks
    assert say(scene, "mc_do", steps=[wait(60)], wait=2) == "running #1, at step 1 of 1: wait."
    assert scene.ticks - before == 40


def test_replace_is_the_default_and_drops_the_waiting_tasks_by_name_but_not_the_running_one(scene):
    scene.submit(wait(1))
    scene.submit(goto(9, 64, 0), queue="append")
    scene.submit(goto(-9, 64, 0), queue="append")
    text = say(scene, "mc_do", steps=[goto(0, 64, 3)])
    assert "queued #4 behind #1\nDropped from the queue: #2, #3." in untimed(text)
    scene.finish(4)
    assert [status(scene, n) for n in (1, 2, 3, 4)] == ["done", "cancelled", "cancelled", "done"]


def test_append_keeps_the_order(scene):
    for z in (3, 6, 9):
        scene.submit(goto(0, 64, z), queue="append")
    scene.finish(3)
    assert [text[:7] for text in events(scene, "task")] == ["done #1", "done #2", "done #3"]
    assert int(scene.position()[2]) == 9


def test_now_interrupts_says_how_far_it_got_and_keeps_the_rest(scene):
    scene.submit(wait(0.1), wait(60), wait(1))
    scene.submit(goto(0, 64, 6), queue="append")
    scene.run(20)
    assert untimed(say(scene, "mc_do", steps=[goto(3, 64, 0)], queue="now")).splitlines() == [
        "running #3",
        "cancelled #1 Replaced by #3.",
        "1. done wait: Waited 0.1s.",
        "2. interrupted wait",
        "1 not started, beginning with wait.",
    ]
    scene.finish(3)
    assert int(scene.position()[0]) == 3
    assert scene.finish(2).status == "done"


def test_a_blocked_task_leaves_the_queue_alone(scene):
    scene.submit(craft("stick"))
    assert scene.finish(scene.submit(goto(0, 64, 4), queue="append")).status == "done"
    assert status(scene, 1) == "blocked"


def test_the_first_steps_relative_place_is_fixed_on_acceptance_and_echoed(scene):
    scene.submit(goto(10, 64, 0))
    text = say(scene, "mc_do", steps=[goto("~", "~", "~3")])
    assert text.splitlines()[1] == 'Step 1: at ["~","~","~3"] was read as [0,64,3].'
    scene.finish(2)
    assert [int(value) for value in scene.position()] == [0, 64, 3]


def test_a_later_steps_relative_place_counts_from_where_that_step_begins(scene):
    scene.do(goto(10, 64, 0), goto("~", "~", "~3"))
    assert [int(value) for value in scene.position()] == [10, 64, 3]


def test_stop_halts_the_body_and_empties_the_queue(scene):
    scene.submit(goto(30, 64, 0))
    scene.submit(wait(1), queue="append")
    scene.run(20)
    assert say(scene, "mc_stop").startswith("stopped: #1, #2. The queue is empty.\ncancelled #1")
    scene.run(20)
    place = scene.position()
    scene.run(40)
    assert scene.position() == place and place[0] < 10


def test_a_stop_while_idle_does_not_linger(scene):
    assert say(scene, "mc_stop") == "stopped: nothing was running or queued."
    assert scene.do(goto(5, 64, 0)).status == "done"


def test_a_paused_task_digs_nothing_lets_others_by_and_resumes_with_a_true_count(lagged):
    task = dirt_heap(lagged)
    lagged.run(70)
    assert lagged.call("mc_queue", action="pause").data["status"] == "paused"
    lagged.run(20)
    left = dirt_left(lagged)
    assert lagged.do(wait(3)).status == "done"
    assert 0 < left == dirt_left(lagged) < 18
    assert lagged.call("mc_queue", action="resume").data["status"] == "running"
    assert "Dug 18 blocks." in lagged.finish(task).text
    assert dirt_left(lagged) == 0 and lagged.violations() == []


def test_cancel_ends_one_task_and_the_next_begins(scene):
    scene.submit(wait(60))
    scene.submit(wait(60), queue="append")
    assert "Cancelled by mc_queue." in say(scene, "mc_queue", action="cancel", task="#1")
    assert status(scene, 2) == "running"


def test_steering_a_task_that_is_over_or_unknown_is_refused(scene):
    scene.do(wait(0.1))
    over = refusal(scene, "mc_queue", action="pause", task=1)
    assert over == ("CONFLICT", "#1 has already ended, as done.")
    unknown = refusal(scene, "mc_queue", task=7)
    assert unknown == ("NOT_FOUND", "There is no task #7. The newest is #1.")


def test_the_listing_has_the_queue_and_recent_ends_and_asking_again_gets_a_short_answer(scene):
    scene.do(craft("stick", 4))
    scene.submit(wait(60))
    scene.submit(goto(1, 64, 2), queue="append")
    listing = (
        "Queue: #2 running: wait | #3 queued: goto [1,64,2]\n"
        "Ended lately:\n#1 blocked: craft stick x4"
    )
    assert say(scene, "mc_queue") == listing
    again = scene.call("mc_queue").data
    assert again["text"] == "Unchanged. mc_wait waits for news." and len(again["tasks"]) == 3
    scene.call("mc_bag")
    assert say(scene, "mc_queue") == listing


def test_sixty_four_tasks_may_wait_and_the_next_is_refused(scene):
    for _ in range(65):
        scene.submit(wait(60), queue="append")
    full = refusal(scene, "mc_do", steps=[wait(1)], queue="append")
    assert full == ("LIMIT_EXCEEDED", "The queue is full: its limit is 64 tasks.")
    assert scene.submit(wait(1)) == 66


def test_scout_shares_the_queue_and_changes_nothing(scene):
    scene.command("fill 2 64 -1 4 65 1 dirt")
    scene.submit(wait(1))
    reply = scene.call("mc_scout", steps=[PIT, goto(0, 64, 9)], wait=20)
    assert (reply.data["task"], reply.data["status"]) == (2, "done")
    assert "18 blocks to dig" in reply.data["text"]
    assert dirt_left(scene) == 18 and scene.position() == (0.5, 64, 0.5)


def test_scout_refuses_a_skill_that_has_no_dry_run(scene):
    code, text = refusal(scene, "mc_scout", steps=[craft("stick")])
    assert code == "BAD_REQUEST" and text.startswith("Step 1: craft changes the world; use mc_do.")


def test_a_request_key_makes_one_task_however_often_it_is_sent(scene):
    scene.give({"oak_log": 2})
    request = {"steps": [craft("oak_planks", 4)], "request_key": "planks"}
    assert [scene.call("mc_do", **request).data["task"] for _ in range(2)] == [1, 1]
    assert scene.call("mc_do", **request, wait=10).data["status"] == "done"
    assert "no new task was made" in say(scene, "mc_do", **request)
    scene.run(40)
    assert scene.items() == {"oak_log": 1, "oak_planks": 4}


def test_a_request_key_outlives_a_restart_and_a_lost_connection(tmp_path):
    with Scene.flat(data=tmp_path) as scene:
        scene.finish(scene.submit(wait(0.1), request_key="once"))
    with Scene.flat(data=tmp_path) as scene:
        scene.simulation.disconnect()
        again = scene.call("mc_do", steps=[wait(0.1)], request_key="once").data
        assert (again["task"], again["status"]) == (1, "done")
        assert refusal(scene, "mc_do", steps=[wait(1)], request_key="new")[0] == "NOT_IN_WORLD"


def test_after_a_restart_the_task_is_paused_with_its_progress_and_the_agent_is_told(scene):
    task = dirt_heap(scene)
    scene.run(70)
    scene.crash()
    assert "Paused, with their progress: #1." in say(scene, "mc_bag")
    left = dirt_left(scene)
    scene.run(40)
    assert 0 < left == dirt_left(scene) < 18
    scene.call("mc_queue", action="resume", task=task)
    assert "Dug 18 blocks." in scene.finish(task).text


def test_a_caller_that_gave_up_leaves_the_task_running_and_its_receipt_unread(scene):
    call = scene.simulation.call("mc_do", {"steps": [wait(1)], "wait": 45})
    scene.simulation.feed(Abandoned(call))
    assert not scene.simulation.waiting
    assert say(scene, "mc_wait").startswith("done #1")


def test_a_call_that_comes_while_joining_waits_for_the_world():
    scene = settled(Scene.flat(latency_ms=250))
    scene.simulation.disconnect()
    scene.run_until(lambda: scene.driver.status()["linked"], 100)
    assert not scene.driver.status()["inWorld"]
    assert scene.do(goto(4, 64, 0)).status == "done"


def test_scouting_cancels_no_waiting_task_by_default(scene):
    scene.submit(goto(9, 64, 0))
    waiting = scene.submit(goto(0, 64, 9))
    scene.call("mc_scout", steps=[PIT])
    assert scene.finish(waiting).status == "done"
