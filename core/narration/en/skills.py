"""What steps report."""

TEXT = {
    "dry_run": "Dry run; nothing was changed.",
    "deed.mined": "Mined {items:counts}.",
    "deed.cleared": "On the way, broke {items:counts}.",
    "deed.placed": "Placed {items:counts}.",
    "deed.scaffolded": "On the way, placed {items:counts}.",
    "deed.made": "Made {items:counts}.",
    "deed.moved_in": "Took {items:counts}.",
    "deed.moved_out": "Parted with {items:counts}.",
    "deed.net": "Bag: {items:deltas}.",
    "expect.met": "Checked {reading:note}: met.",
    "expect.missed": "Checked {reading:note}: NOT met.",
    "expect.unknown": "Checked {reading:note}: unknown, not loaded.",
    "expect.has": "{item:name} >={count} in the bag (have {got})",
    "expect.holding": "holding {item:name} (is {got:name})",
    "expect.near": "within {within:g} of {at:cell} (is {got:g})",
    "expect.block": "{block:name} at {at:cell} (is {got:name})",
    "skip.needs": "It needs step {step}, which did not succeed.",
    "skip.supply": "It needs {item:name} from step {step}, which did not succeed.",
    "step.unconfirmed": "One action was under way, and the server had not confirmed it.",
    "step.unreadable": "The stored step can no longer be read: {problem:note}",
    "step.endless": "The step ran past its limit without ending.",
    "step.raised": "A fault in the program: {fault:quote}.",
    "step.reproduce": "To reproduce it: blockwright replay {folder:shell} --task {task} --verify",
    "place.no_mark": "There is no mark {name:quote} in this dimension.",
    "place.protected": "{at:cell} is inside the operator's protected box {box:quote}.",
    "place.unloaded": "{at:cell} is not loaded; go nearer first.",
    "place.occupied": "{at:cell} is occupied by {entity:thing}.",
    "place.refused": (
        "The server did not accept {item:name} at {at:cell}, which is still {found:name}; it gave "
        "no reason."
    ),
    "scene.position": "You are at {at:cell}; {goal:cell} is {offset:bearing}.",
    "walk.sealed_in": (
        "Sealed in: there is no way out that may be walked or dug. Distance left: {left}. "
        "A walk digs only natural terrain; tunnel also digs walls of your own."
    ),
    "walk.no_route": "No route was found in the land around. Distance left: {left}.",
    "walk.budget": (
        "The search ran out of budget before it found a route; there may be one. Distance left: "
        "{left}."
    ),
    "walk.walled_off": (
        "The goal is closed in by blocks that may not be dug. Distance left: {left}."
    ),
    "walk.iron_door": (
        "The way in is the iron_door at {at:cell}, which a hand cannot open. Distance left: {left}."
    ),
    "walk.door_stuck": "The {block:name} at {at:cell} did not move.",
    "walk.stuck": "Got stuck on the way, at {at:cell}.",
    "walk.changed": "The way kept changing or was refused, at {at:cell}.",
    "walk.unloaded": "The land beyond {at:cell} did not load.",
    "walk.not_in_reach": "Found no place from which to reach {at:cell}.",
    "walk.no_scaffold": "Nothing to build a footing with; policy allows {items:names}.",
    "route.found": "travel {travel}: {steps} steps, {digs} dug, {places} placed.",
    "route.leg": (
        "travel {travel}: {steps} steps, {digs} dug, {places} placed, as far as land is loaded."
    ),
    "route.none": "travel {travel}: no route.",
    "route.budget": "travel {travel}: search budget spent.",
    "goto.arrived": "Arrived at {at:cell}.",
    "goto.jumped": "Fell {height} blocks off the roof, as there was no other way down.",
    "goto.already": "Already at {at:cell}.",
    "goto.dimension": "That is in {wanted:word}, and you are in {here:word}.",
    "goto.not_standable": (
        "The goal ({offset:bearing}) is not standable: {at:cell} is filled with something that "
        "may not be dug."
    ),
    "goto.mid_air": (
        "The goal {at:cell} ({offset:bearing}) is not standable: it is in mid-air, and the bag "
        "has no blocks to build with."
    ),
    "goto.no_nearer": "Stopped at {at:cell}, getting no nearer. Distance left: {left}.",
    "find.block": "Saw {block:name} at {at:cell} ({offset:bearing}).",
    "find.stand": "You can stand at {at:cell}.",
    "find.more": "At least {count} more in sight.",
    "find.entity": "Saw {entity:thing} at {at:cell} ({offset:bearing}); it may move.",
    "find.none": "No {target:thing} in sight from here; that does not mean there is none.",
    "find.walked": "Travelled {blocks} blocks, to {at:cell}.",
    "find.earlier": "You saw {block:name} at {at:cell} {ticks:time} ago.",
    "hint.ore": "Ore shows in caves and tunnels: try tunnel with until.",
    "hint.creature": "Try find with another direction.",
    "hint.indoors": "It may be indoors: look from a door or a window.",
    "hint.walk": "Try find with a direction.",
    "player.offline": "No other player named {player:player} is online.",
    "player.far": "{player:player} is online, but too far off for the server to say where.",
    "player.reached": "Beside {player:player} ({offset:bearing}).",
    "player.not_reached": "Could not catch up with {player:player} ({offset:bearing}).",
    "player.followed": "Followed {player:player} to {at:cell}, until another task came.",
    "pickup.got": "Picked up {items:counts}.",
    "pickup.none": "No such drop is in sight.",
    "pickup.more": "Stopped after {count} drops; more are lying about.",
    "pickup.vanished": "The drops were gone, and nothing came into the bag.",
    "wait.done": "Waited {ticks:time}.",
    "chat.sent": "Lines sent: {count}.",
    "chat.cleaned": "Characters that servers kick for were removed.",
    "chat.split": "It was split at line breaks and at 256 characters, and paced.",
    "chat.defused": 'A line that began with / got "> " in front.',
    "chat.nothing": "Nothing was left to say once characters that servers kick for were removed.",
    "chat.command": "chat does not run commands; the operator has not allowed {command:quote}.",
    "bag.none": "The bag has no {item:name}.",
    "bag.no_more": "The bag has no more {item:name}.",
    "bag.no_pick": "Nothing matches pick {pick:quote}. There is: {labels:labels}.",
    "bag.full": "The bag is full.",
    "bag.not_moved": "The server did not move the {item:name}.",
    "bag.unknown": "The bag's contents are unknown: the server's listing is missing or unreadable.",
    "window.closed": "The server closed the window.",
    "window.unreadable": "The container's contents could not be read; it may not be empty.",
    "window.silent": "The server did not answer the clicks.",
    "window.not_opened": "The {block:name} at {at:cell} did not open.",
    "dig.unbreakable": "The {block:name} at {at:cell} cannot be broken.",
    "dig.game_mode": "Nothing can be broken in {mode:word} mode.",
    "dig.out_of_reach": "The {block:name} at {at:cell} is out of reach.",
    "dig.too_slow": "Gave up on the {block:name} at {at:cell}: it takes too long from here.",
    "dig.refused": "The server did not break the {block:name} at {at:cell}.",
    "dig.holds_up": "The block at {at:cell} holds up a {block:name}, so it is left alone.",
    "dig.liquid": "There is {liquid:name} at {at:cell}.",
    "dig.by_liquid": "Digging {at:cell} would let in {liquid:name}.",
    "dig.container": (
        "There is a {block:name} at {at:cell}. To remove it, empty it with take, then collect it."
    ),
    "dig.plan": (
        "{count} blocks to dig, {wasted} of them without a tool that yields a drop; {unloaded} "
        "cells not loaded."
    ),
    "dig.dug": "Dug {count} blocks.",
    "dig.wasted": "{count} gave no drop, for lack of the right tool.",
    "dig.left": "{count} left.",
    "dig.soft_left": "Not solid, so still there: {blocks:counts}.",
    "dig.reserve": "Used the reserved {tool:name}; nothing else would yield the drop.",
    "dig.would_bury": "Digging {at:cell} would bring {block:name} down on your head.",
    "dig.empty": "It was empty already.",
    "dig.nothing_solid": "Nothing solid to dig; it holds {blocks:counts}.",
    "tunnel.too_long": "A tunnel is at most {limit} blocks long.",
    "tunnel.too_steep": (
        "Too steep: {rise} in height over {run} along, and stairs are 45° at most. Use spiral, a "
        "vertical shaft, excavate or build."
    ),
    "tunnel.no_floor": "There is no safe floor at {at:cell}.",
    "tunnel.worn_out": "The last pickaxe wore out.",
    "tunnel.walked": "Went {steps} of {total} steps; now at {at:cell}.",
    "tunnel.not_seen": "Reached the end without seeing {names:names}.",
    "collect.mined": "Mined {blocks:counts}.",
    "collect.on_the_way": "Picked it up on the way.",
    "collect.short": "Got {got} of {wanted}.",
    "collect.no_tool": "{block:name} drops nothing without {tool:name} or better.",
    "collect.not_a_tree": (
        "The logs in sight, as at {at:cell}, are not part of a tree; buildings are left alone."
    ),
    "collect.in_building": "The block at {at:cell} is part of a building, which is left alone.",
    "collect.no_drop": "{block:name} drops nothing. Name a tool that gets it, or excavate it.",
    "collect.not_empty": "The {block:name} at {at:cell} holds items; empty it with take first.",
    "collect.unripe": "What is in sight is not ripe.",
    "collect.by_liquid": "The one at {at:cell} holds back {liquid:name}.",
    "collect.underfoot": "The block at {at:cell} is the floor, with a drop below it.",
    "collect.not_picked_up": "Could not pick up the drop at {at:cell}.",
    "collect.nothing_dropped": "The blocks broke, but nothing came into the bag.",
    "build.placed": "Placed {placed} of {total} {item:name}.",
    "build.already": "{count} already in place.",
    "build.lacking": "Lacking {count} {item:name}.",
    "build.taken": "{at:cell} is taken by another block.",
    "build.no_support": "{at:cell} has no solid face to place against.",
    "build.plan": (
        "{total} cells: {fill} to fill, {taken} taken by other blocks; lacking {lacking}."
    ),
    "station.none": "No {block:name} is in sight, remembered or in the bag. Craft one first.",
    "station.no_spot": "There is no spot here to set it down.",
    "station.placed": "Set down a {block:name} at {at:cell}.",
    "station.used": "Used the {block:name} at {at:cell}.",
    "craft.made": "Made {items:counts}.",
    "craft.lacking": "Lacking {items:counts}.",
    "craft.no_recipe": "{item:name} has no crafting recipe.",
    "craft.not_offered": "The server offered no such result for that grid.",
    "craft.not_given": "The server did not hand over the result.",
    "smelt.loaded": "Loaded {items:counts} into the {block:name} at {at:cell}.",
    "smelt.due": 'Due in about {ticks:time}; then {{"skill":"take","at":{at:cell},"all":true}}.',
    "smelt.emptied": "Took {items:counts} out of it first.",
    "smelt.short": "Only {got} of {wanted} could be loaded.",
    "smelt.little_fuel": "The fuel will not last for all of it.",
    "smelt.no_recipe": "A {block:name} has no known recipe for {item:name}; take gets it back.",
    "smelt.not_fuel": "{item:name} does not burn.",
    "smelt.not_a_furnace": "There is no furnace, smoker or blast furnace at {at:cell}.",
    "smelt.busy": "The furnace at {at:cell} is busy with something else.",
    "container.none": "No container is in sight or remembered nearby.",
    "container.not_one": "There is no such container at {at:cell}.",
    "container.holds": "The {block:name} at {at:cell} now holds {items:counts}.",
    "container.furnace": (
        "The {block:name} at {at:cell} now has input: {input:counts}; fuel: {fuel:counts}; "
        "output: {output:counts}."
    ),
    "take.took": "Took {items:counts}.",
    "take.no_more": "There was no more {item:name} to take.",
    "stow.stowed": "Stowed {items:counts}.",
    "stow.furnace": "A furnace is loaded with smelt.",
    "stow.full": "There was no more room.",
    "toss.tossed": "Tossed {items:counts}.",
    "equip.has": "In the {slot:slot} slot: {label:label}.",
    "equip.bare": "The {slot:slot} slot is empty already.",
    "equip.removed": "Took off the {item:name}.",
    "equip.empty_hand": "The hand is empty.",
    "probe.cell": "{at:cell} {block:name}.",
    "probe.crop": "{at:cell} {block:name} (age {age}).",
    "probe.made_of": "{count} cells: {blocks:counts}.",
    "probe.other_kinds": "{count} rarer kinds besides.",
    "probe.nearest": "Nearest {block:name}: {at:cell}.",
    "probe.pocket": "{count} cells of air are closed in, one at {at:cell}.",
    "probe.unloaded": "{count} cells are not loaded.",
    "probe.where": (
        "Read from the loaded land, not seen: {count} of {names:names}; the nearest {shown} follow."
    ),
}
