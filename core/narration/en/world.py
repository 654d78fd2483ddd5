"""Small words, the snapshot, events and the connection."""

_PLAIN_WORDS = """
    north northeast east southeast south southwest west northwest queued running paused done partial
    blocked cancelled skipped interrupted standing walking swimming surfacing falling morning noon
    afternoon dusk night dawn clear rain thunder head chest legs feet hand overworld the_nether
    the_end creative adventure spectator home bed workstation farm mine portal site danger landmark
    met next later auto dig place
"""

TEXT = {f"word.{word}": word for word in _PLAIN_WORDS.split()} | {
    "word.noop": "no-op",
    "word.offhand": "off hand",
    "join.sentences": " ",
    "join.list": ", ",
    "nothing": "nothing",
    "count": "{count} {name:name}",
    "delta": "{delta:+} {name:name}",
    "total": "{delta:+} {name:name} (now {total})",
    "label": "{name:name} ({details:join})",
    "label.name": "named {name:quote}",
    "label.uses": "{uses} uses left",
    "bearing.along": "{blocks} {direction:word}",
    "bearing.up": "{blocks} up",
    "bearing.down": "{blocks} down",
    "bearing.here": "here",
    "time.seconds": "{seconds:g}s",
    "time.minutes": "{minutes}m{seconds:02}s",
    "look.place": (
        "You are {motion:word} at {at:cell}, facing {facing:word}, in {biome:name} "
        "({dimension:word})."
    ),
    "look.health": "Health {health}/20, food {food}/20.",
    "look.air": "Air {air}/20.",
    "look.mode": "Game mode: {mode:word}.",
    "look.sky": "It is {daytime:word}; weather: {weather:word}.",
    "look.dark": "It is pitch dark here.",
    "look.real_clock": "Real time: {month:02}-{day:02} {time}.",
    "look.bag": "Holding {held}. Bag: {items:counts}; {free} slots free.",
    "look.bag_more": (
        "Holding {held}. Bag: {items:counts} and {more} more kinds (mc_bag); {free} slots free."
    ),
    "look.blocks": "In sight: {things}.",
    "look.entities": "Nearby: {things}.",
    "look.thing": "{name:name} {at:cell} {offset:bearing}",
    "look.things": "{name:name} x{count}, nearest {at:cell} {offset:bearing}",
    "look.named": "{name:name} named {label:quote} {at:cell} {offset:bearing}",
    "look.player": "player {player:player} {at:cell} {offset:bearing}",
    "look.drop": "dropped {label:label} x{count} {at:cell} {offset:bearing}",
    "look.sign": "A sign at {at:cell} reads {text:quote}",
    "look.container": "The {block:name} at {at:cell} last held {items:counts}{more}.",
    "look.cooking": (
        "The {block:name} at {at:cell} last held {items:counts}{more}; due within {ticks:time}."
    ),
    "look.marks": "Marks: {things}.",
    "look.mark": "{name:quote} {offset:bearing}",
    "look.danger": "You are inside the danger zone that you marked {name:quote}.",
    "look.online": "Online: {players}.",
    "event.line": "[{now:clock}] {text}",
    "change.moved": "Moved {offset:bearing}, to {at:cell}.",
    "change.biome": "Entered {biome:name}.",
    "change.clear": "The sky cleared.",
    "change.rain": "It is raining.",
    "change.thunder": "A thunderstorm began.",
    "change.food": "Food is down to {food}/20.",
    "change.hostile": "Hostile in sight: {entity:name}, {offset:bearing}.",
    "change.bag": "Bag: {changes:totals}.",
    "sky.dusk": "Night has fallen.",
    "sky.dawn": "Day is breaking.",
    "body.hurt": "Lost {lost:g} health; {health}/20 left.",
    "body.died": "You died at {at:cell}. What you carried lies there, and vanishes in 5 minutes.",
    "body.death_cause": "The server says {text:quote}",
    "body.respawned": "You are now at {at:cell} ({dimension:word}).",
    "chat.player": "Player {player:player} says {text:quote}",
    "chat.server": "Server message: {text:quote}",
    "player.joined": "Player {player:player} joined.",
    "player.left": "Player {player:player} left.",
    "furnace.due": "The {block:name} at {at:cell} should have finished.",
    "restart.paused": (
        "Blockwright restarted. Paused, with their progress: {tasks:tasks}. Continue one with "
        'mc_queue {{"action":"resume","task":N}}.'
    ),
    "link.joined": "Joined at {at:cell}.",
    "link.lost": "Disconnected.",
    "link.not_yet": "It has not connected yet.",
    "link.kicked": "The server ended the connection: {reason:quote}",
    "link.transfer": "The server asked for a transfer to {address:quote}, which is not followed.",
    "link.online_mode": (
        "The server asks for encryption (online mode), which is not supported. Set "
        "online-mode=false in its server.properties."
    ),
    "link.refused": "Nothing is listening at {address}. Start the server, or check its port.",
    "link.unresolved": "The name in {address} does not resolve. Check its spelling.",
    "link.timeout": "{address} did not answer in time.",
    "link.closed": "The connection to {address} was closed.",
    "link.garbled": "{address} sent bytes that are not the Minecraft protocol: {detail:quote}",
    "link.version": (
        "{address} runs another game version: {detail:quote}. Blockwright speaks {version}."
    ),
    "link.shutdown": "Blockwright is shutting down.",
    "status.offline": "Not in the world; trying again. {why:note}",
    "status.joining": "Not in the world yet: joining.",
    "status.respawning": "Not in the world yet: waiting for the land around to load.",
    "status.in_world": "Playing as {player:player} in world {world:quote} (Minecraft {version}).",
    "status.in_sandbox": (
        "Playing as {player:player} in the built-in sandbox, not a real server: world "
        "{world:quote} (Minecraft {version})."
    ),
    "log.joined": "Entered world {world:quote}.",
    "log.called": "{tool:name} {arguments}",
    "log.bad_packet": "Skipped a bad {packet} packet: {reason}",
    "log.skill_raised": "A skill raised an exception:\n{trace}",
    "log.tool_raised": "{tool:name} raised an exception:\n{trace}",
    "timeline.accepted": "#{task} accepted: {name}",
    "timeline.status": "#{task} {status:word}.",
}
