"""chat."""

import re

from msgspec import Struct

from blockwright.core.base.notes import note
from blockwright.core.skills.skill import (
    Act,
    Again,
    Blocked,
    Commit,
    Unit,
    View,
    done,
    skill,
    until,
)
from blockwright.core.steps.moving import Chat
from blockwright.core.wire.codec import Packet

# A server kicks at 200; each line adds this much, and one drains each tick.
HEAT_PER_LINE = 20
_SAFE_HEAT = 100
_LINE_UNITS = 256
_ILLEGAL = re.compile("[\x00-\x1f\x7f§\ud800-\udfff]")


class Said(Struct, frozen=True):
    lines: int = 0


def _fitting(text: str) -> int:
    """How many characters fit in a line, which Java counts in UTF-16 units."""
    return len(text.encode("utf-16-le")[: _LINE_UNITS * 2].decode("utf-16-le", "ignore"))


def chat_lines(text: str) -> list[str]:
    lines = []
    for raw in text.splitlines():
        rest = _ILLEGAL.sub("", raw.replace("\t", " ")).strip()
        while rest:
            # Some plugins run a line that starts with a slash, however it was sent.
            rest = f"> {rest}" if rest.startswith("/") else rest
            cut = _fitting(rest)
            if cut < len(rest) and " " in rest[cut // 2 : cut + 1]:
                cut = rest.rindex(" ", 0, cut + 1)
            lines.append(rest[:cut].rstrip())
            rest = rest[cut:].lstrip()
    return lines


def _message(line: str) -> Packet:
    unsigned = {"timestamp": None, "salt": 0, "signature": None, "offset": 0}
    return "chat_message", {"message": line, "acknowledged": bytes(3), **unsigned}


def _command(view: View, text: str) -> Packet:
    name = text[1:].split(" ", 1)[0]
    allowed = {command.removeprefix("/") for command in view.config.allowed_commands}
    if name not in allowed or _ILLEGAL.search(text) or _fitting(text) < len(text):
        raise Blocked("chat.command", command=name)
    return "chat_command", {"command": text[1:]}


@skill(Chat)
def chat(step: Chat, view: View) -> Unit:
    text, said = step.text.strip(), view.progress(Said).lines
    is_command = _ILLEGAL.sub("", text).lstrip().startswith("/")
    lines = [text] if is_command else chat_lines(text)
    if not lines:
        raise Blocked("chat.nothing")
    if said < len(lines):
        packet = _command(view, text) if is_command else _message(lines[said])
        yield from until(lambda: view.sent.chat_cool_at - view.tick <= _SAFE_HEAT, 4 * _SAFE_HEAT)
        yield Commit(progress=Said(said + 1))
        yield Act(packets=(packet,))
    if said + 1 < len(lines):
        return Again()
    notes = [note("chat.sent", count=len(lines))]
    if _ILLEGAL.search("".join(text.replace("\t", " ").splitlines())):
        notes.append(note("chat.cleaned"))
    if len(lines) > 1:
        notes.append(note("chat.split"))
    if any(line.startswith("> /") and line not in text for line in lines):
        notes.append(note("chat.defused"))
    return done(*notes)


SKILLS = (chat,)
