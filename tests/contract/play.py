"""Short ways to say what the contract's tests say often."""

import re

from blockwright.core.sandbox.server import Opened, Sent
from blockwright.core.wire.codec import codec

NO_UUID = "00000000-0000-0000-0000-000000000000"


def wait(seconds, **more):
    return {"skill": "wait", "seconds": seconds, **more}


def goto(*at, **more):
    return {"skill": "goto", "at": list(at), **more}


def craft(item, count=1, **more):
    return {"skill": "craft", "item": item, "count": count, **more}


def say(scene, tool, /, **arguments):
    """The text of a call that must succeed."""
    reply = scene.call(tool, **arguments)
    assert reply.error is None, reply.data["text"]
    return reply.data["text"]


def refusal(scene, tool, /, **arguments):
    reply = scene.call(tool, **arguments)
    return reply.error, reply.data["text"].removeprefix("refused: ")


def untimed(text):
    """Without clock times and durations."""
    return re.sub(r" ?\[\d\d:\d\d:\d\d[^\]]*\]| \([\d.ms]+s\)", "", text)


def look(scene):
    return scene.call("mc_wait", timeout=0).data["snapshot"]


def events(scene, kind=None):
    """The texts of the events since the last read."""
    read = scene.call("mc_wait", timeout=0).data["events"]
    return [untimed(event["text"]).strip() for event in read if kind in (None, event["kind"])]


def ticks_until_woken(scene, **arguments):
    before = scene.ticks
    text = say(scene, "mc_wait", **arguments)
    return scene.ticks - before, text


def status(scene, task):
    return scene.call("mc_queue", task=task).data["status"]


def commands(scene, *texts):
    for text in texts:
        scene.command(text)


def settled(scene):
    """The scene with its greeting and its first events read."""
    look(scene)
    return scene


def to_client(scene, packet, phase="play", /, **fields):
    return codec(scene.game, phase, "toClient").encode(packet, fields)


def packet_name(scene, frame, direction="toClient"):
    return codec(scene.game, "play", direction).name(frame)


def inject(scene, *frames):
    scene.simulation.inject(frames)
    scene.simulation.settle()
    scene.sync()


def warnings(scene):
    return [scene.driver.words.note(line.note) for line in scene.log if line.warning]


class Stranger:
    """Another player on the scene's server, who stays less long than a keep-alive may wait."""

    def __init__(self, scene, name="Stranger"):
        self.scene, self.connection = scene, scene.simulation.new_connection()
        scene.simulation.arrive([Opened(self.connection)])
        address = {"serverHost": "localhost", "serverPort": 25565}
        self.send("handshaking", "set_protocol", protocolVersion=766, nextState=2, **address)
        self.send("login", "login_start", username=name, playerUUID=NO_UUID)
        self.send("login", "login_acknowledged")
        self.send("configuration", "select_known_packs", packs=[])
        self.send("configuration", "finish_configuration")

    def send(self, phase, packet, **fields):
        frame = codec(self.scene.game, phase, "toServer").encode(packet, fields)
        self.scene.simulation.arrive([Sent(self.connection, frame)])
        self.scene.simulation.settle()

    def say(self, message):
        unsigned = {"timestamp": 0, "salt": 0, "offset": 0, "acknowledged": bytes(3)}
        self.send("play", "chat_message", message=message, **unsigned)

    def heard(self):
        """What players have said, as the server passed it on."""
        play = codec(self.scene.game, "play", "toClient")
        frames = (sent.frame for sent in self.scene.simulation.for_others if isinstance(sent, Sent))
        said = (play.decode(frame)[1] for frame in frames if play.name(frame) == "player_chat")
        return [packet["plainMessage"] for packet in said]
