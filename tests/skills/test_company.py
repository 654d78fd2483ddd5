import math

from tests.contract.play import Stranger
from tests.skills.scenes import arrange


def test_walks_up_to_a_player(scene):
    Stranger(scene, "Alex")
    arrange(scene, "tp Alex 20.5 64 9.5")
    assert scene.do({"skill": "goto_player", "name": "alex"}).status == "done"
    assert math.dist(scene.position(), (20.5, 64, 9.5)) <= 5


def test_a_player_who_is_not_online_is_named(scene):
    receipt = scene.do({"skill": "goto_player", "name": "Alex"})
    assert receipt.status == "blocked" and "Alex is online" in receipt.text


def test_follows_until_another_task_arrives(scene):
    Stranger(scene, "Alex")
    task = scene.submit({"skill": "follow", "name": "Alex"})
    for place in ((12.5, 64, 0.5), (12.5, 64, 14.5)):
        scene.command("tp Alex {} {} {}".format(*place))
        scene.run(90)
        assert math.dist(scene.position(), place) <= 4
    assert scene.do({"skill": "wait", "seconds": 1}).status == "done"
    assert scene.finish(task).status == "done"


def drop(x, item, count=1):
    return f'summon item {x} 64 0.5 {{Item:{{id:"minecraft:{item}",count:{count}}}}}'


def test_picks_up_only_what_was_named(scene):
    arrange(scene, drop(6.5, "coal", 3), drop(10.5, "coal"), drop(-8.5, "dirt"))
    receipt = scene.do({"skill": "pickup", "item": "coal"})
    assert (receipt.status, scene.items()) == ("done", {"coal": 4})


def test_a_drop_behind_glass_cannot_be_had(scene):
    arrange(scene, "fill 4 63 -3 10 67 3 glass hollow", drop(7.5, "coal"))
    assert (scene.do({"skill": "pickup"}).status, scene.items()) == ("blocked", {})
