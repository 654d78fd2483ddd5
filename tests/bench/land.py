"""What land and light cost: `python -m tests.bench.land`. Kernels compile into an empty cache."""

import os
import tempfile
import time


def timed(label, action, count=1):
    start = time.process_time()
    result = action()
    print(f"{label:44}{(time.process_time() - start) * 1000 / count:10.3f} ms")
    return result


def main():
    from blockwright.core.sandbox.land.natural import NaturalLand
    from blockwright.core.sandbox.lighting import lit, relit
    from blockwright.journal.game_files import load_game
    from tests.land.helpers import square, terrain_of

    game, keys, inner = load_game(), square(-7, 7), square(-6, 6)
    land = NaturalLand(game, 1)
    timed("compile", lambda: lit(game, terrain_of(game, land, [(99, 99)]), [(99, 99)]))
    bare = timed("generate a column", lambda: terrain_of(game, land, keys), len(keys))
    terrain = timed("light a column, 169 together", lambda: lit(game, bare, inner), len(inner))
    timed("light a column alone", lambda: [lit(game, bare, [key]) for key in inner], len(inner))
    x, y, z = land.spawn()
    for label, name, cells in (
        ("relight after a dig underground", "air", [(n, 20, 7) for n in range(-50, 50)]),
        ("relight after a dig at the surface", "air", [(x, y - 1, z)] * 100),
        ("relight after a torch in the open", "torch", [(x, y, z)] * 20),
    ):
        edits = [(terrain.with_blocks([(cell, game.state(name))]), [cell]) for cell in cells]
        timed(label, lambda edits=edits: [relit(game, *edit) for edit in edits], len(edits))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        os.environ["NUMBA_CACHE_DIR"] = cache  # numba reads it on import
        main()
