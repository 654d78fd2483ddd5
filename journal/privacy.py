"""Takes chat out of inputs and state, and leaves a line in its place that wakes the agent alike."""

from msgspec.structs import replace

from blockwright.core.agent.state import AgentState
from blockwright.core.base.exchange import Input, Received, Ticked
from blockwright.core.base.facts import Event
from blockwright.core.base.notes import Note
from blockwright.core.game.tables import Game
from blockwright.core.wire import nbt, text
from blockwright.core.wire.codec import codec
from blockwright.core.wire.errors import BadData
from blockwright.core.wire.varints import read_varint
from blockwright.core.world.fold_player import tells_presence

LEFT_OUT = "(chat left out)"
# For each packet, the text component that holds what was said.
_COMPONENTS = {"system_chat": "content", "profileless_chat": "message"}


def state_without_chat(state: AgentState) -> AgentState:
    def event(raised: Event) -> Event:
        if raised.kind != "chat":
            return raised
        notes = (Note(note.key, note.values | {"text": LEFT_OUT}) for note in raised.notes)
        return replace(raised, notes=tuple(notes))

    world = state.world
    return replace(
        state,
        mind=replace(state.mind, events=tuple(map(event, state.mind.events))),
        world=world and replace(world, chat=()),
        # The pages of an earlier long result may quote chat.
        desk=replace(state.desk, pages=(LEFT_OUT,) * len(state.desk.pages)),
    )


def input_without_chat(game: Game, given: Input, agent_name: str) -> Input:
    if not isinstance(given, Ticked | Received):
        return given
    return replace(given, frames=tuple(_frame(game, frame, agent_name) for frame in given.frames))


def _frame(game: Game, frame: bytes, agent_name: str) -> bytes:
    # No packet of login or configuration has an id as high as these.
    packets = codec(game, "play", "toClient")
    name = packets.name(frame)
    if name != "player_chat" and name not in _COMPONENTS:
        return frame
    try:
        fields = packets.decode(frame)[1]
        if name == "player_chat":
            fields["plainMessage"] = _stand_in(fields["plainMessage"], agent_name)
            fields["unsignedChatContent"] = None
            # A signature would let a guess at the words be checked.
            fields["signature"] = fields["signature"] and bytes(len(fields["signature"]))
            fields["previousMessages"] = []
        elif name == "profileless_chat" or not tells_presence(fields["content"]):
            said = text.plain(nbt.parse(fields[_COMPONENTS[name]]), game.translations)
            fields[_COMPONENTS[name]] = text.component(_stand_in(said, agent_name))
    except BadData:
        return frame[: read_varint(frame, 0)[1]]
    return packets.encode(name, fields)


def _stand_in(said: str, agent_name: str) -> str:
    if not said.strip():
        return ""
    if said.startswith((f"{agent_name} ", f"<{agent_name}>")):
        return f"{agent_name} {LEFT_OUT}"
    return f"{LEFT_OUT} {agent_name}" if agent_name.lower() in said.lower() else LEFT_OUT
