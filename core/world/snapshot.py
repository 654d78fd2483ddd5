"""Everything that the server has said about the world, at one moment."""

from msgspec import Struct
from pyrsistent import PMap, pmap

from blockwright.core.game.stacks import Stack
from blockwright.core.geometry.cells import Point
from blockwright.core.world.bag import Bag, OpenWindow, counted
from blockwright.core.world.body import Body
from blockwright.core.world.terrain import Terrain

FULL_AIR = 300


class Entity(Struct, frozen=True):
    id: int
    kind: str
    uuid: str
    position: Point
    item: Stack | None = None
    label: str | None = None


class ChatLine(Struct, frozen=True):
    sender: str | None  # None: the server
    text: str


class World(Struct, frozen=True):
    entity_id: int
    dimension: str
    hashed_seed: int
    game_mode: str
    terrain: Terrain
    body: Body = Body((0.0, 0.0, 0.0))
    bag: Bag = Bag()
    window: OpenWindow | None = None
    entities: PMap[int, Entity] = pmap()
    players: dict[str, str] = {}  # names by UUID
    chat: tuple[ChatLine, ...] = ()
    health: float = 20.0
    food: int = 20
    air: int = FULL_AIR
    walk_speed: float | None = None
    effects: dict[int, int] = {}  # levels by effect id
    time_of_day: int = 0
    raining: bool = False
    thundering: bool = False
    # Counts that only grow, so that whoever waits for the server can see that it has answered.
    teleports: int = 0
    acknowledged: int = 0
    listings: int = 0
    statistics: int = 0

    @property
    def playable(self) -> bool:
        body = self.body
        return self.teleports > 0 and self.health > 0 and self.terrain.loaded(body.cell)

    def carried(self) -> dict[str, int]:
        """All that is the player's, wherever it lies: worn, on the cursor or in a crafting grid."""
        window = self.window
        grid = window.slots[1:] if window and window.slots and window.menu == "crafting" else ()
        return counted((*self.bag.slots[1:], self.bag.cursor, *grid))
