"""Chinese names for ids: from the word table, or else built from the id's morphemes."""

from functools import lru_cache

from blockwright.core.narration.zh.glossary import (
    BARE,
    ENTITIES,
    GROWTHS,
    MATERIALS,
    QUALIFIERS,
    SHAPES,
    TAGS,
    WHOLE,
)

_DISC = "music_disc_"
_TIMBER = "木"


def _material(identifier: str) -> str | None:
    return MATERIALS.get(identifier) or ENTITIES.get(identifier) or _built(identifier, part=True)


def _shaped(material: str, shape: str) -> str:
    if shape in GROWTHS:
        # Oak is the one tree whose name has the 木 in it.
        keeps = material.endswith(MATERIALS["oak"]) and shape != "wood"
        return GROWTHS[shape].format(material if keeps else material.removesuffix(_TIMBER))
    return SHAPES[shape].format(material) if shape in SHAPES else material + WHOLE[shape]


@lru_cache(4096)
def _built(identifier: str, *, part: bool = False) -> str | None:
    """`part`: it is the front of a longer id, where stone_stairs is 石楼梯 and not 石头楼梯."""
    if known := (part and MATERIALS.get(identifier)) or WHOLE.get(identifier):
        return known
    first, *rest = words = identifier.split("_")
    inner = "_".join(rest)
    if first in QUALIFIERS and (name := _built(inner, part=part) or BARE.get(inner)):
        return QUALIFIERS[first].format(name)
    # The longest shape first: a wall_sign is not a sign made of wall.
    for cut in range(1, len(words)):
        shape = "_".join(words[cut:])
        is_shape = shape in GROWTHS or shape in SHAPES or shape in WHOLE
        if is_shape and (material := _material("_".join(words[:cut]))):
            return _shaped(material, shape)
    return None


def _kind(plural: str) -> str | None:
    """What a tag or a family names: `oak_logs`, `shulker_boxes`, `stairs`."""
    for singular in (plural.removesuffix("s"), plural.removesuffix("es"), plural):
        shape = SHAPES.get(singular) or GROWTHS.get(singular, "")
        if name := _built(singular) or shape.format(""):
            return name
    return None


def name(identifier: str) -> str:
    """The id itself, if it has no Chinese name."""
    if identifier.startswith("#"):
        kind = TAGS.get(identifier[1:]) or _kind(identifier[1:])
        return f"任意{kind}" if kind else identifier
    if identifier.startswith(_DISC):
        return f"音乐唱片{identifier.removeprefix(_DISC)}"
    return _built(identifier) or _kind(identifier) or identifier


def thing(identifier: str) -> str:
    """As `name`, for what stands in the world: there a chicken is the bird, not its meat."""
    return ENTITIES.get(identifier) or name(identifier)
