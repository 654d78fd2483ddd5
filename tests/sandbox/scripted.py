"""A sandbox with clients that send exactly the packets a test gives them."""

from functools import cache

from blockwright.core.sandbox import server as sandbox
from blockwright.core.sandbox import truth
from blockwright.core.sandbox.server import Closed, Opened, Options, Sent
from blockwright.core.wire import nbt
from blockwright.core.wire.codec import codec
from blockwright.core.wire.text import plain
from blockwright.journal.game_files import load_game

NO_UUID = "00000000-0000-0000-0000-000000000000"
UP = 1


@cache
def _flat(**options):
    return sandbox.new_server(load_game(), Options(flat=True, view_distance=2, **options))


class Stage:
    def __init__(self, server=None, **options):
        self.server = server or _flat(**options)
        self.game = self.server.game
        self.clients = []
        self.history = [self.server]
        self.deliveries = []

    def _take(self, server, deliveries):
        self.server = server
        self.history.append(server)
        self.deliveries += deliveries
        for delivery in deliveries:
            self.clients[delivery.connection].take(delivery)

    def receive(self, *arrivals):
        self._take(*sandbox.receive(self.server, arrivals))

    def tick(self, count=1):
        for _ in range(count):
            self._take(*sandbox.tick(self.server))
            for client in self.clients:
                client.answer()

    def attempt(self, text):
        server, result, deliveries = sandbox.command(self.server, text)
        self._take(server, deliveries)
        for client in self.clients:
            client.answer()
        return result

    def command(self, *texts):
        for text in texts:
            result = self.attempt(text)
            assert result.success, result.output
        return result.output

    def block(self, *cell):
        return truth.block(self.server, cell)

    def properties(self, *cell):
        return truth.properties(self.server, cell)

    def drops(self):
        return truth.drops(self.server)

    def connect(self, name="Ada", intent=2, protocol=766):
        client = Client(self, len(self.clients), name)
        self.clients.append(client)
        self.receive(Opened(client.connection))
        address = {"serverHost": "localhost", "serverPort": 25565}
        client.send("set_protocol", protocolVersion=protocol, nextState=intent, **address)
        return client

    def configure(self, name="Ada", packs=()):
        client = self.connect(name)
        client.send("login_start", username=name, playerUUID=NO_UUID)
        client.send("login_acknowledged")
        client.send("select_known_packs", packs=packs)
        return client

    def join(self, name="Ada"):
        """The client stands on the ground with its chunks, and has heard nothing yet."""
        client = self.configure(name)
        client.send("finish_configuration")
        client.answer()
        client.send("flying", onGround=True)
        self.tick(2)
        client.greeting, client.inbox = client.inbox, []
        return client


class Client:
    """Answers teleports, keep-alives and chunk batches unless they are named in `ignored`."""

    def __init__(self, stage, connection, name):
        self.stage, self.connection, self.name = stage, connection, name
        self.phase, self.closed = "handshaking", False
        self.inbox, self.ignored, self._answers = [], set(), []
        self.window, self.sequence = 0, 0

    def frame(self, packet, /, **fields):
        return codec(self.stage.game, self.phase, "toServer").encode(packet, fields)

    def send(self, packet, /, **fields):
        frame = self.frame(packet, **fields)
        if packet == "set_protocol":
            self.phase = "status" if fields["nextState"] == 1 else "login"
        following = {"login_acknowledged": "configuration", "finish_configuration": "play"}
        self.phase = following.get(packet, self.phase)
        self.stage.receive(Sent(self.connection, frame))

    def take(self, delivery):
        assert not self.closed
        if isinstance(delivery, Closed):
            self.closed = True
            return
        name, fields = codec(self.stage.game, self.phase, "toClient").decode(delivery.frame)
        self.inbox.append((name, fields))
        if name in self.ignored:
            return
        if name == "position":
            self._answers.append(("teleport_confirm", {"teleportId": fields["teleportId"]}))
        elif name == "keep_alive":
            self._answers.append((name, fields))
        elif name == "chunk_batch_finished":
            self._answers.append(("chunk_batch_received", {"chunksPerTick": 64.0}))
        elif name in ("open_window", "close_window"):
            self.window = fields["windowId"] if name == "open_window" else 0

    def answer(self):
        answers, self._answers = self._answers, []
        for name, fields in answers:
            self.send(name, **fields)

    def heard(self, name):
        return [fields for packet, fields in self.inbox if packet == name]

    def names(self):
        return [packet for packet, _ in self.inbox]

    def lines(self):
        texts = (nbt.parse(fields["content"]) for fields in self.heard("system_chat"))
        return [plain(text, self.stage.game.translations) for text in texts]

    @property
    def kicked(self):
        kicks = self.heard("kick_disconnect")
        return nbt.parse(kicks[0]["reason"])["translate"] if kicks and self.closed else None

    def truth(self, question):
        return getattr(truth, question)(self.stage.server, self.name)

    def move(self, x, y, z, on_ground=True):
        self.send("position", x=x, y=y, z=z, onGround=on_ground)
        self.stage.tick()

    def act(self, action):
        self.send("entity_action", entityId=0, actionId=action, jumpBoost=0)

    def dig_packet(self, status, cell=(0, 0, 0)):
        self.sequence += 1
        self.send("block_dig", status=status, location=cell, face=UP, sequence=self.sequence)

    def dig(self, cell, ticks):
        self.dig_packet(0, cell)
        self.stage.tick(ticks)
        self.dig_packet(2, cell)

    def use(self, cell, face=UP, cursor=(0.5, 1.0, 0.5), hand=0):
        self.sequence += 1
        point = dict(zip(("cursorX", "cursorY", "cursorZ"), cursor, strict=True))
        aim = {"hand": hand, "location": cell, "direction": face, "insideBlock": False}
        self.send("block_place", **aim, **point, sequence=self.sequence)

    def click(self, slot, button=0, mode=0, state=-1, claims=None, cursor=None):
        self.send(
            "window_click",
            windowId=self.window,
            stateId=state,
            slot=slot,
            mouseButton=button,
            mode=mode,
            changedSlots=[{"location": at, "item": item} for at, item in (claims or {}).items()],
            cursorItem=cursor,
        )

    def close_window(self):
        self.send("close_window", windowId=self.window)
        self.window = 0

    def say(self, message, offset=0):
        unsigned = {"timestamp": 0, "salt": 0, "acknowledged": bytes(3)}
        self.send("chat_message", message=message, offset=offset, **unsigned)
