"""What wakes the model, what only rides along, and the cursor."""

import pytest
from msgspec.structs import replace

from blockwright.core.agent import watching
from blockwright.core.base.config import Tuning
from blockwright.core.base.exchange import Called, Configured
from blockwright.core.driver import Driver
from blockwright.core.sandbox.server import Closed
from blockwright.shell.settings import LIVE, Sources
from tests.contract.play import (
    Stranger,
    commands,
    craft,
    events,
    goto,
    inject,
    look,
    refusal,
    say,
    status,
    ticks_until_woken,
    to_client,
    untimed,
    wait,
)


def replies_within(scene, ticks):
    for _ in range(ticks):
        scene.simulation.tick()
    return scene.simulation.drain()[0]


def test_with_nothing_to_tell_a_wait_runs_out_and_the_snapshot_is_left_out(scene):
    ticks, text = ticks_until_woken(scene, timeout=3)
    assert (ticks, text) == (60, "Nothing happened.\nYour surroundings are unchanged.\ncursor 1")


def test_the_snapshot_is_written_at_delivery(scene):
    scene.submit(goto(6, 64, 0))
    assert " at [6,64,0], facing east" in scene.call("mc_wait").data["snapshot"]


def test_a_tasks_end_wakes_at_once(scene):
    scene.submit(wait(2))
    ticks, text = ticks_until_woken(scene)
    assert ticks < 45 and text.startswith("done #1")


def test_an_urgent_event_rides_on_the_next_result_with_the_queue_and_only_once(scene):
    scene.submit(wait(0.1))
    scene.submit(wait(60), queue="append")
    scene.run(10)
    tail = untimed(say(scene, "mc_bag")).splitlines()[-2:]
    assert tail == ["done #1 Waited 0.1s.", "Queue: #2 running: wait"]
    assert "done #1" not in say(scene, "mc_bag") + say(scene, "mc_wait", timeout=1)


def test_a_receipt_that_mc_stop_gave_is_not_told_again_but_the_cursor_has_it(scene):
    scene.submit(wait(60))
    scene.run(5)
    scene.call("mc_stop")
    read = scene.call("mc_wait", timeout=1).data
    assert "cancelled" not in read["text"]
    assert [event["text"][:12] for event in read["events"]] == ["cancelled #1"]


def test_a_change_to_the_bag_wakes_nobody_and_carries_running_totals(scene):
    scene.give({"dirt": 9})
    look(scene)
    scene.give({"dirt": 4})
    ticks, text = ticks_until_woken(scene, timeout=25)
    assert ticks == 500 and "Bag: +4 dirt (now 13)." in text


def test_the_bag_that_the_agent_joins_with_is_not_news(scene):
    scene.give({"dirt": 9})
    look(scene)
    scene.crash()
    assert events(scene, "world") == []


def test_an_ordinary_event_is_gathered_for_ten_seconds(scene):
    Stranger(scene).say("nice day")
    ticks, text = ticks_until_woken(scene)
    assert ticks == 200 and 'Player Stranger says "nice day"' in text


def test_the_tuning_in_the_settings_file_can_change_while_the_agent_plays(scene, tmp_path):
    file = tmp_path / "settings.toml"
    file.write_text('summary_seconds = 1\nmove_threshold = 3\nbatch_seconds = 0\nlang = "EN"')
    assert set(Tuning.__struct_fields__) <= set(LIVE)
    scene.simulation.feed(Configured(Sources({"config": file}).load().agent_config()))
    scene.submit(goto(30, 64, 0))
    ticks, text = ticks_until_woken(scene)
    assert ticks <= 40 and "Moved" in text


def test_what_a_task_gained_is_told_before_its_end(scene):
    scene.give({"oak_log": 1})
    look(scene)
    scene.submit(craft("oak_planks", 4))
    scene.run(40)
    gained, ended = events(scene)
    assert gained == "Bag: -1 oak_log (now 0), +4 oak_planks (now 4)."
    assert ended.startswith("done #1")


def test_changes_are_summed_up_once_in_ten_seconds(scene):
    for _ in range(25):
        scene.give({"dirt": 1})
        scene.run(20)
    assert [text.split("now ")[1] for text in events(scene)] == ["11).", "21).", "25)."]


def test_a_short_walk_is_no_news_but_short_walks_add_up(scene):
    scene.do(goto(10, 64, 0))
    assert events(scene, "world") == []
    scene.do(goto(20, 64, 0))
    assert events(scene, "world") == ["Moved 20 east, to [20,64,0]."]


def test_a_teleport_is_not_a_walk(scene):
    scene.command("tp Wright 30 64 0")
    scene.run(5)
    assert events(scene, "world") == []


def test_weather_and_each_new_kind_of_hostile_are_told_once(scene):
    commands(scene, "weather rain", "summon zombie 6.5 64 0.5", "summon cow 0 64 5")
    scene.run(110)
    assert events(scene) == ["It is raining. Hostile in sight: zombie, 6 east."]
    scene.command("summon zombie 0 64 9")
    assert events(scene) == []


def test_hunger_is_told_in_steps_of_three(scene):
    told = []
    for food in (19, 18, 17, 16):
        inject(scene, to_client(scene, "update_health", health=20, food=food, foodSaturation=0))
        told.append(events(scene))
    assert told == [[], [], ["Food is down to 17/20."], []]


def test_a_new_biome_is_told(scene):
    state = scene.driver.state
    driver = Driver(scene.game, replace(state, baseline=replace(state.baseline, biome="desert")))
    [reply] = driver.feed(Called(1, "mc_wait", {"timeout": 0}, 0)).replies
    assert reply.data["events"][0]["text"].endswith("Entered plains.")


def test_nightfall_and_dawn_wake(scene):
    for time, news in (("13000", "Night has fallen."), ("23000", "Day is breaking.")):
        scene.command(f"time set {time}")
        ticks, text = ticks_until_woken(scene)
        assert ticks <= 20 and news in text


def test_players_joining_and_leaving_are_told(scene):
    stranger = Stranger(scene)
    scene.simulation.arrive([Closed(stranger.connection)])
    scene.run(2)
    assert events(scene) == ["Player Stranger joined.", "Player Stranger left."]


def test_chat_that_names_the_agent_wakes_it_but_a_longer_word_does_not(scene):
    stranger = Stranger(scene)
    stranger.say("I am a playwright")
    assert ticks_until_woken(scene, timeout=2)[0] == 40
    stranger.say("hello, wright!")
    assert ticks_until_woken(scene)[0] == 0


def test_the_agents_own_chat_is_not_an_event(scene):
    scene.do({"skill": "chat", "text": "Wright here"})
    scene.run(5)
    assert events(scene, "chat") == []


def test_small_harm_is_told_at_most_every_six_seconds_with_the_nearest_hostile(scene):
    commands(scene, "summon zombie 3.5 64 0.5", "damage Wright 2")
    scene.run(30)
    scene.command("damage Wright 2")
    scene.run(30)
    [first] = events(scene, "event")
    assert first == "Lost 2 health; 18/20 left. Hostile in sight: zombie, 3 east."
    scene.run(70)
    assert events(scene, "event")[0].startswith("Lost 2 health; 16/20 left.")


def test_severe_harm_ends_a_wait_for_a_task_which_goes_on(scene):
    task = scene.submit(wait(60))
    call = scene.simulation.call("mc_wait", {"task": task, "timeout": 45})
    assert replies_within(scene, 20) == []
    scene.simulation.command("damage Wright 4")
    [reply] = replies_within(scene, 1)
    assert (reply.call, reply.data["status"]) == (call, "running")
    assert "Lost 4 health; 16/20 left." in reply.data["text"]


def test_danger_that_came_before_the_wait_ends_it_too_but_only_once(scene):
    task = scene.submit(wait(60))
    scene.command("damage Wright 5")
    scene.run(2)
    assert ticks_until_woken(scene, task=task)[0] == 0
    assert ticks_until_woken(scene, task=task, timeout=2)[0] == 40


def test_news_that_is_no_danger_does_not_end_a_wait_for_a_task(scene):
    task = scene.submit(wait(3))
    Stranger(scene).say("Wright?")
    read = scene.call("mc_wait", task=task).data
    assert read["status"] == "done" and 'says "Wright?"' in read["text"]


def test_a_scratch_that_leaves_the_agent_near_death_is_urgent(scene):
    scene.command("damage Wright 13")
    scene.run(30)
    look(scene)
    scene.command("damage Wright 1")
    ticks, text = ticks_until_woken(scene)
    assert ticks == 1 and "Lost 1 health; 6/20 left." in text


def test_death_cancels_the_queue_and_the_respawn_says_how_far_the_drops_are(lagged):
    lagged.give({"dirt": 3})
    lagged.do(goto(20, 64, 0))
    tasks = [lagged.submit(wait(60), queue="append") for _ in range(2)]
    look(lagged)
    lagged.command("kill Wright")
    lagged.join()
    assert [status(lagged, task) for task in tasks] == ["cancelled"] * 2
    assert [text for text in events(lagged) if not text.startswith("cancelled")] == [
        "You died at [20,64,0]. What you carried lies there, and vanishes in 5 minutes. "
        'The server says "Wright was killed"',
        "You are now at [0,64,0] (overworld). The place of death: 20 east.",
        "Bag: -3 dirt (now 0).",
    ]
    assert lagged.do(goto(0, 64, 4)).status == "done" and lagged.violations() == []


def test_the_time_that_drops_last_is_told_when_it_is_up_even_after_a_restart(scene, monkeypatch):
    assert watching.DESPAWN_TICKS == 6000
    monkeypatch.setattr(watching, "DESPAWN_TICKS", 200)
    scene.command("kill Wright")
    scene.join()
    scene.crash()
    look(scene)
    assert "It is 5 minutes since you died at [0,64,0]" in say(scene, "mc_wait")


def test_a_disconnection_cancels_and_wakes_and_so_does_joining_again(scene):
    scene.submit(wait(60))
    scene.simulation.disconnect()
    text = say(scene, "mc_wait")
    assert "Interrupted by a disconnection." in text and "Not in the world; trying again." in text
    ticks, text = ticks_until_woken(scene)
    assert ticks < 80 and "Joined at [0,64,0]." in text and "built-in sandbox" in text


def remarks(scene, numbers):
    for number in numbers:
        scene.command(f"say remark {number}")


def read_all(scene, **arguments):
    reads = [scene.call("mc_wait", timeout=0, **arguments).data]
    while reads[-1]["events"] and len(reads) < 20:
        arguments = {"after": reads[-1]["cursor"]} if arguments else {}
        reads.append(scene.call("mc_wait", timeout=0, **arguments).data)
    assert max(len(read["text"]) for read in reads) <= 8000
    return [event["seq"] for read in reads for event in read["events"]], reads[0]


@pytest.mark.parametrize("arguments", [{}, {"after": 1}], ids=["own", "given"])
def test_a_cursor_loses_and_repeats_nothing_across_a_restart(scene, arguments):
    remarks(scene, range(100))
    scene.crash()
    remarks(scene, range(100))
    assert read_all(scene, **arguments)[0] == list(range(2, 203))
    scene.crash()
    assert read_all(scene)[0] == [203]


def test_a_full_buffer_says_how_many_events_fell_out(scene):
    remarks(scene, range(300))
    numbers, first = read_all(scene)
    assert first["lost"] == 44 and first["text"].startswith("44 older events fell out")
    assert numbers == list(range(46, 302))


def test_a_reply_that_was_lost_can_be_read_again_from_its_cursor(scene):
    remarks(scene, [1])
    assert look(scene)
    assert "remark 1" in say(scene, "mc_wait", after=1, timeout=0)
    assert refusal(scene, "mc_wait", after=9)[1] == "after is 9, but the newest event is 2."


def test_two_waits_at_once_do_not_both_get_an_event(scene):
    scene.submit(wait(1))
    for _ in range(2):
        scene.simulation.call("mc_wait", {"timeout": 3})
    assert [len(reply.data["events"]) for reply in replies_within(scene, 60)] == [1, 0]


def test_the_log_has_a_lane_for_each_concern_and_ties_lines_to_their_task(scene):
    scene.give({"oak_log": 1})
    scene.do(goto(3, 64, 0), goto(6, 64, 0), craft("oak_planks"))
    lanes = {}
    for line in scene.log:
        if line.task == 1:
            lanes.setdefault(line.lane, []).append(untimed(scene.driver.words.note(line.note)))
    assert lanes["task"][1:] == ["#1 running.", "#1 done."]
    assert lanes["skill"][0].endswith('met. {"skill":"goto","at":[3,64,0]}')
    assert lanes["craft"] == ["Taking oak_planks from the grid; made so far: nothing."]
    assert lanes["event"][0].startswith("done #1") and lanes["tool"][0] == "Answered: running #1"
    [route] = lanes["path"]
    assert route.startswith("[0,64,0] to [3,64,0]: found, 3 steps")
