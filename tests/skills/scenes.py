"""Set-ups and readings that several skills' tests share."""

import math

from blockwright.core.geometry.cells import cells_between
from blockwright.core.sandbox import truth
from blockwright.core.wire.codec import codec


def arrange(scene, *commands):
    for command in commands:
        scene.command(command)
    scene.run(10)


def cell(scene):
    scene.run(5)
    x, y, z = scene.position()
    return math.floor(x), math.floor(y + 0.2), math.floor(z)


def health(scene):
    return truth.health(scene.server, scene.config.name)


def blocks(scene, low, high):
    return [scene.block(cell) for cell in cells_between(low, high)]


def tree(x, z, log="oak", base=64):
    return (
        f"fill {x - 1} {base + 3} {z - 1} {x + 1} {base + 5} {z + 1} {log}_leaves",
        f"fill {x} {base} {z} {x} {base + 4} {z} {log}_log",
    )


def lose_once(scene, name, when=lambda fields: True, skip=0):
    """The server never hears one packet: the first after `skip` that match."""
    packets, met = codec(scene.game, "play", "toServer"), []

    def tap(frame):
        if packets.name(frame) == name and when(packets.decode(frame)[1]):
            met.append(frame)
            if len(met) == skip + 1:
                return []
        return [frame]

    scene.simulation.to_server = tap
    return met
