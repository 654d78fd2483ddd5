"""Commands for the clock, the rules and who may do what."""

from blockwright.core.sandbox import presence
from blockwright.core.sandbox.commands import selectors
from blockwright.core.sandbox.commands.call import Call
from blockwright.core.sandbox.commands.reader import LARGEST, Refusal
from blockwright.core.sandbox.draft import translated
from blockwright.core.sandbox.login import VALID_NAME
from blockwright.core.sandbox.state import DIFFICULTIES, MODES
from blockwright.core.wire import nbt

_DAY, _LONGEST_MESSAGE = 24000, 256
_HOURS = {"day": 1000, "noon": 6000, "night": 13000, "midnight": 18000}
_UNITS = {"d": _DAY, "s": 20, "t": 1}
_WEATHER = {"clear": "clear", "rain": "rain", "thunder": "rain & thunder"}


def _ticks(call: Call, least: int) -> int:
    start, amount = call.begin(), call.bare_number("float")
    unit = next((size for letter, size in _UNITS.items() if call.skip(letter)), 1)
    if (ticks := round(amount * unit)) < least:
        raise call.fault(f"The tick count must not be less than {least}, found {ticks}", start)
    call.gap()
    return min(ticks, LARGEST)


def time(call: Call) -> str:
    level, action = call.draft.level, call.choice(("add", "query", "set"))
    if action == "query":
        answers = {
            "daytime": level.day_time % _DAY,
            "gametime": level.age,
            "day": level.day_time // _DAY,
        }
        answer = answers[call.choice(answers)]
        call.end()
        return f"The time is {answer}"
    by_name = action == "set" and call.next_is("dnm")
    ticks = _HOURS[call.choice(_HOURS)] if by_name else _ticks(call, 0)
    call.end()
    level.day_time = ticks + level.day_time * (action == "add")
    presence.show_time(call.draft, call.draft.players.values())
    return f"Set the time to {ticks if action == 'set' else level.day_time % _DAY}"


def weather(call: Call) -> str:
    kind = call.choice(_WEATHER)
    if call.more:
        _ticks(call, 1)
    call.end()
    call.draft.level.weather = kind
    presence.show_weather(call.draft, list(call.draft.players.values()))
    return f"Set the weather to {_WEATHER[kind]}"


def difficulty(call: Call) -> str:
    level = call.draft.level
    if not call.more:
        return f"The difficulty is {level.difficulty.title()}"
    chosen = call.choice(DIFFICULTIES)
    call.end()
    if chosen == level.difficulty:
        raise Refusal(f"The difficulty did not change; it is already set to {chosen}")
    level.difficulty = chosen
    call.draft.broadcast("difficulty", difficulty=chosen, difficultyLocked=False)
    return f"The difficulty has been set to {chosen.title()}"


def gamemode(call: Call) -> str:
    draft, start, mode = call.draft, call.at, call.word()
    if mode not in MODES:
        raise call.fault(f"Unknown game mode: {mode}", start)
    players = [player for player in selectors.players_or_self(call) if player.mode != mode]
    call.end()
    lines = []
    for player in players:
        player.mode, player.floating, player.dig = mode, False, None
        draft.send(
            player, "game_state_change", reason="change_game_mode", gameMode=MODES.index(mode)
        )
        presence.show_abilities(draft, player)
        entry = {"uuid": player.uuid, "gamemode": MODES.index(mode)}
        draft.broadcast("player_info", action={"update_game_mode": True}, data=[entry])
        whose = "own" if player.id == call.source.entity else f"{player.name}'s"
        lines.append(f"Set {whose} game mode to {mode.title()} Mode")
    return "\n".join(lines)


def gamerule(call: Call) -> str:
    level = call.draft.level
    rule = call.choice(level.rules)
    value = level.rules[rule]
    if not call.more:
        return f"Gamerule {rule} is currently set to: {str(value).lower()}"
    value = call.boolean() if isinstance(value, bool) else call.integer()
    call.end()
    level.rules = {**level.rules, rule: value}
    if rule == "doImmediateRespawn":
        call.draft.broadcast("game_state_change", reason="immediate_respawn", gameMode=value)
    presence.show_time(call.draft, call.draft.players.values())
    return f"Gamerule {rule} is now set to: {str(value).lower()}"


def tick(call: Call) -> str:
    level, action = call.draft.level, call.choice(("freeze", "query", "step", "unfreeze"))
    if action == "step":
        return _step(call)
    call.end()
    if action != "query":
        level.frozen, level.steps = action == "freeze", 0
        call.draft.broadcast("set_ticking_state", tick_rate=20.0, is_frozen=level.frozen)
    status = "The game is frozen" if level.frozen else "The game is running normally"
    return f"{status}\nTarget tick rate: 20.0 per second." if action == "query" else status


def _step(call: Call) -> str:
    level = call.draft.level
    steps = 0 if call.literal("stop") else _ticks(call, 1) if call.more else 1
    call.end()
    if not steps and not level.steps:
        raise Refusal("No tick step in progress")
    if not level.frozen:
        raise Refusal("Unable to step the game - the game must be frozen first")
    level.steps = steps
    call.draft.broadcast("step_tick", tick_steps=steps)
    return f"Stepping {steps} tick(s)" if steps else "Interrupted the current tick step"


def _message(call: Call) -> str:
    message = call.rest()
    if len(message) > _LONGEST_MESSAGE:
        raise Refusal(f"Chat message was too long ({len(message)} > maximum 256 characters)")
    return message


def say(call: Call) -> str:
    call.draft.broadcast(
        "profileless_chat",
        message=nbt.dump(_message(call)),
        type=call.draft.registry_id("chat_type", "say_command"),
        name=nbt.dump(call.source.name),
    )
    return ""


def kick(call: Call) -> str:
    players = selectors.players(call)
    text = _message(call) if call.more else None
    for player in players:
        reason = {"text": text} if text else translated("multiplayer.disconnect.kicked")
        presence.kick(call.draft, player, reason)
    return "\n".join(f"Kicked {p.name}: {text or 'Kicked by an operator'}" for p in players)


def _set_op(call: Call, *, wanted: bool) -> list[str]:
    draft = call.draft
    names = [p.name for p in selectors.players(call)] if call.next_is("@") else [call.word()]
    call.end()
    if not all(map(VALID_NAME.fullmatch, names)):
        raise Refusal("That player does not exist")
    names = [name for name in names if (name in draft.level.ops) != wanted]
    if not names:
        raise Refusal(
            f"Nothing changed. The player {'already is' if wanted else 'is not'} an operator"
        )
    others = tuple(name for name in draft.level.ops if name not in names)
    draft.level.ops = (*others, *names) if wanted else others
    for player in filter(None, map(draft.players.get, names)):
        presence.show_abilities(draft, player)
    return names


def op(call: Call) -> str:
    return "\n".join(f"Made {name} a server operator" for name in _set_op(call, wanted=True))


def deop(call: Call) -> str:
    names = _set_op(call, wanted=False)
    return "\n".join(f"Made {name} no longer a server operator" for name in names)
