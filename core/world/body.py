"""Where a player's body is and how it moves."""

from msgspec import Struct

from blockwright.core.geometry.cells import Cell, Point, cell_of

EYE_HEIGHT, CROUCH_EYE_HEIGHT = 1.62, 1.27
ON_GROUND, HIT_WALL, IN_WATER, IN_LAVA, CLIMBING = 1, 2, 4, 8, 16


class Body(Struct, frozen=True):
    position: Point
    velocity: Point = (0.0, 0.0, 0.0)
    yaw: float = 0.0
    pitch: float = 0.0
    contact: int = 0
    jump_wait: int = 0
    crouching: bool = False

    @property
    def on_ground(self) -> bool:
        return bool(self.contact & ON_GROUND)

    @property
    def hit_wall(self) -> bool:
        return bool(self.contact & HIT_WALL)

    @property
    def in_water(self) -> bool:
        return bool(self.contact & IN_WATER)

    @property
    def climbing(self) -> bool:
        return bool(self.contact & CLIMBING)

    @property
    def supported(self) -> bool:
        return bool(self.contact & (ON_GROUND | IN_WATER | CLIMBING))

    @property
    def eye(self) -> Point:
        x, y, z = self.position
        return x, y + (CROUCH_EYE_HEIGHT if self.crouching else EYE_HEIGHT), z

    @property
    def cell(self) -> Cell:
        """The cell of the feet. On farmland or soul sand, that is the one above it."""
        x, y, z = self.position
        return cell_of((x, y + 0.2 if self.on_ground else y, z))
