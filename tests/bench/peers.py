"""Us beside mineflayer, on the same chunk packets: `python -m tests.bench.peers [SEED ...]`.

Prints a Markdown table, and exits with 1 if answers disagree or a target is missed.
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from contextlib import closing
from itertools import islice
from statistics import geometric_mean

import pytest

from blockwright.core.sandbox.land.natural import NaturalLand
from blockwright.journal.anvil import SavedLand
from blockwright.journal.game_files import load_game
from tests.bench import peers_cases as cases
from tests.bench import peers_paths as paths
from tests.bench.peers_land import RARE_BLOCK, Arena, Peer
from tests.land.helpers import square
from tests.outside import real_data

COST_LIMIT = 1.05
PATH = "cost {our ticks:+.1%} (by the peer's prices {our steps:+.1%}); {unfinished} stopped"
SEARCH = "{visible} in sight of {there}; the peer finds {found}"
# For each case: the speed-up to reach, and how the answers compare.
CASES = {
    "Path, 100 blocks": (20, PATH),
    "Path, 200 blocks": (20, PATH),
    "Path, 20 down": (20, PATH),
    "Path, 40 blocks": (None, PATH),
    "Rare block": (20, SEARCH),
    "Iron ore": (None, SEARCH),
    "Ray": (10, "{same} of {rays} hit the same block"),
    "Chunk, every block read": (4, "{chunks} chunks, same checksum"),
    "Physics tick": (2, "{compared} ticks in the open agree; {same} of {walks} whole walks"),
    "Agent and sandbox, a tick": (50, "iron pickaxe; {ticks} ticks, against real time"),
}


def _everywhere(arena, peer):
    yield "Rare block", cases.block_search(arena, peer, RARE_BLOCK)
    yield "Iron ore", cases.block_search(arena, peer, "iron_ore")
    yield "Ray", cases.rays(arena, peer)
    yield "Chunk, every block read", cases.decoding(arena, peer)
    yield "Physics tick", cases.physics(arena, peer)


def _on_seed(game, peer, seed, limits):
    land = NaturalLand(game, seed)
    x, _, z = (v >> 4 for v in land.spawn())
    arena = Arena(game, f"seed {seed}", land, [(x + i, z + k) for i, k in square(-8, 7)])
    arena.send_to(peer)
    yield from _everywhere(arena, peer)
    for distance in (100, 200):
        trips, costs = paths.across(arena, distance, 16), paths.matched_costs(game)
        yield f"Path, {distance} blocks", paths.compare(arena, peer, trips, costs, *limits)
    # At our price for digging the peer needs minutes here, so it keeps its own, lower one.
    trips, (seconds, patience) = paths.down(arena, 20, 32), limits
    yield (
        "Path, 20 down",
        paths.compare(arena, peer, trips, paths.PEER_DEFAULTS, seconds, patience * 3),
    )
    yield "Agent and sandbox, a tick", [cases.play(seed)]


def _on_real_land(game, peer, limits):
    """The save is 64 blocks square, which is too small for the longer trips and for full sight."""
    try:
        land = SavedLand(game, real_data() / "regions" / game.version)
    except pytest.skip.Exception as reason:
        print(f"No real land: {reason}", file=sys.stderr)
        return
    arena = Arena(game, "real", land, square(0, 31), sight=24)
    arena.send_to(peer)
    yield from _everywhere(arena, peer)
    trips, costs = islice(paths.across(arena, 40, 4), 12), paths.matched_costs(game)
    yield "Path, 40 blocks", paths.compare(arena, peer, trips, costs, *limits)


def _duration(seconds):
    scale, unit = next(
        pair for pair in ((1, "s"), (1e3, "ms"), (1e6, "µs")) if seconds * pair[0] >= 1
    )
    return f"{seconds * scale:.3g} {unit}"


def row(case, land, samples):
    """A line of the table, and whether it passes."""
    (target, answers), counts = CASES[case], Counter()
    for sample in samples:
        counts.update(sample.counts)
    ours, theirs = (geometric_mean(sample[side] for sample in samples) for side in (0, 1))
    faults = ["DISAGREE"] * (not all(sample.agrees for sample in samples))
    faults += ["TOO SLOW"] * (theirs / ours < (target or 0))
    if answers == PATH and not counts["their ticks"]:
        answers, faults = "{unfinished} stopped", [*faults, "NO COST TO COMPARE"]
    elif answers == PATH:
        for unit in ("ticks", "steps"):
            counts[f"our {unit}"] = counts[f"our {unit}"] / counts[f"their {unit}"] - 1
        faults += ["TOO DEAR"] * (counts["our ticks"] > COST_LIMIT - 1)
    least = min(sample.theirs / sample.ours for sample in samples)
    cells = (
        *(case, land, len(samples), _duration(ours), _duration(theirs)),
        *(f"**{theirs / ours:.1f}x**", f"{least:.1f}x", f"{target}x" if target else ""),
        " ".join([answers.format_map(counts), *faults]),
    )
    return "| " + " | ".join(map(str, cells)) + " |", not faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", nargs="*", type=int, default=[11, 12], metavar="SEED")
    parser.add_argument(
        "--seconds",
        type=float,
        default=3,
        help="the peer's time in each path case on each seed, after which no new trip is begun",
    )
    parser.add_argument(
        "--patience",
        type=float,
        default=6,
        help="seconds after which a search by the peer is stopped; three times that going down",
    )
    options = parser.parse_args()
    limits = options.seconds, options.patience
    game, results, start = load_game(), defaultdict(list), time.monotonic()
    cases.compile_all(game)
    with closing(Peer(game)) as peer:
        runs = [("sandbox", _on_seed(game, peer, seed, limits)) for seed in options.seeds]
        for land, run in (*runs, ("real", _on_real_land(game, peer, limits))):
            for case, samples in run:
                results[case, land] += samples
                print(f"{time.monotonic() - start:4.0f} s  {case} ({land})", file=sys.stderr)
    order = [(case, land) for case in CASES for land in ("sandbox", "real")]
    rows = [row(*key, results[key]) for key in order if key in results]
    print(f"Seeds: {', '.join(map(str, options.seeds))}.\n")
    print("| Case | Land | Inputs | Ours | Peer | Speed-up | Least | Target | Answers |")
    print("|---|---|--:|--:|--:|--:|--:|--:|---|")
    print("\n".join(line for line, _ in rows))
    return 0 if all(passed for _, passed in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
