"""The bits of the per-state `flags` table.

Kernels freeze these into their cached code: add bits, and never renumber one.
"""

AIR = 1 << 0
WATER = 1 << 1  # waterlogged blocks and water plants too
LAVA = 1 << 2
COLLIDES = 1 << 3
FULL = 1 << 4  # collides as a whole cube
OPAQUE = 1 << 5  # the whole cell stops sight
CLEAR = 1 << 6  # has a shape, but does not stop sight
CLIMBABLE = 1 << 7
HURTS = 1 << 8  # to touch or to stand on
TRAPS = 1 << 9  # holds, swallows or transports whoever walks in
FALLS = 1 << 10
REPLACEABLE = 1 << 11
LIQUID = WATER | LAVA

# Tables cover every 16-bit id, so no id from the network can read out of bounds. Ids that the game
# does not define, these two included, behave as unbreakable solid rock.
STATE_IDS = 1 << 16
UNKNOWN = STATE_IDS - 2
UNLOADED = STATE_IDS - 1
