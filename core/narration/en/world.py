"""Small words, the snapshot, events and the connection."""

# In English these read as they are typed.
_SMALL_WORDS = {
    "word": """
        north northeast east southeast south southwest west northwest queued running paused done
        partial blocked cancelled skipped interrupted morning noon afternoon dusk night dawn clear
        rain thunder overworld the_nether the_end creative adventure spectator home bed chest
        workstation farm mine portal site danger landmark met next later
    """,
    "motion": "standing walking running swimming surfacing falling",
    "slot": "head chest legs feet hand",
    "verb": """
        goto find wait collect build tunnel excavate probe craft smelt take stow toss equip chat
        goto_player follow pickup
    """,
}

TEXT = {
    f"{group}.{word}": word for group, words in _SMALL_WORDS.items() for word in words.split()
} | {
    "word.noop": "no-op",
    "slot.offhand": "off hand",
    "join.sentences": " ",
    "join.list": ", ",
    "join.clauses": "; ",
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
        "You are {motion:motion} at {at:cell}, facing {facing:word}, in {biome:name} "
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
    "look.thing": "{name:thing} {at:cell} {offset:bearing}",
    "look.things": "{name:thing} x{count}, nearest {at:cell} {offset:bearing}",
    "look.named": "{name:thing} named {label:quote} {at:cell} {offset:bearing}",
    "look.player": "player {player:player} {at:cell} {offset:bearing}",
    "look.drop": "dropped {label:label} x{count} {at:cell} {offset:bearing}",
    "look.sign": "A sign at {at:cell} reads {text:quote}",
    "look.container": "The {block:name} at {at:cell} last held {items:counts}{more}.",
    "look.furnace": (
        "The {block:name} at {at:cell} last had input: {input:counts}; fuel: {fuel:counts}; "
        "output: {output:counts}."
    ),
    "look.due": "Due within {ticks:time}.",
    "look.unopened": "Not opened yet: {places}.",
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
    "change.hostile": "Hostile in sight: {entity:thing}, {offset:bearing}.",
    "change.bag": "Bag: {changes:totals}.",
    "sky.dusk": "Night has fallen.",
    "sky.dawn": "Day is breaking.",
    "body.hurt": "Lost {lost:g} health; {health}/20 left.",
    "body.died": "You died at {at:cell}. What you carried lies there, and vanishes in 5 minutes.",
    "body.death_cause": "The server says {text:quote}",
    "body.respawned": "You are now at {at:cell} ({dimension:word}).",
    "body.near_mark": "From the mark {name:quote}, that is {offset:bearing}.",
    "body.death_site": "The place of death: {offset:bearing}.",
    "body.drops_due": (
        "It is 5 minutes since you died at {at:cell}; drops vanish after that long in loaded land."
    ),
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
        "The server wants a Microsoft account (online mode), which Blockwright cannot use. Set "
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
    "log.replied": "Answered: {text}",
    "log.fact": "{text}",
    "log.crafting": "Taking {item:name} from the grid; made so far: {made:counts}.",
    "log.route": (
        "{at:cell} to {goal:cell}: {status}, {steps} steps, {nodes} nodes; {unlogged} more since "
        "the last line."
    ),
    "log.bad_packet": "Skipped a bad {packet} packet: {reason}",
    "log.skill_raised": "A skill raised an exception:\n{trace}",
    "log.tool_raised": "{tool:name} raised an exception:\n{trace}",
    "timeline.accepted": "#{task} accepted: {name}",
    "timeline.status": "#{task} {status:word}.",
}
