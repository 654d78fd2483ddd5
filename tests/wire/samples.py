"""Seeded values for any type in a protocol description, in the codec's own form."""

import json
import random
import struct
import uuid

from blockwright.core.wire import nbt
from blockwright.core.wire.compiler import FIXED, NBT

PHASES = ("handshaking", "status", "login", "configuration", "play")
DIRECTIONS = ("toClient", "toServer")


class Samples:
    """Slots and positions stay dicts, as for a Codec without adapters.

    Each mapper goes through its names in turn, so enough samples reach every arm of every switch.
    """

    def __init__(self, description, phase, direction, seed=0):
        self.types = description["types"] | description[phase][direction]["types"]
        self.dice, self.scopes, self.turns = random.Random(seed), [], {}

    def packet(self, name):
        body = self.types["packet"][1][1]["type"][1]["fields"][name]
        return self.of(body) or {}

    def of(self, kind):
        name, options = (kind, None) if isinstance(kind, str) else kind
        definition = self.types.get(name, "native")
        if definition != "native":
            text = json.dumps(definition)
            for key, value in (options or {}).items():
                text = text.replace(json.dumps(f"${key}"), json.dumps(value))
            return self.of(json.loads(text))
        if name in ("f32", "f64"):
            return self.dice.randrange(-4000, 4000) / 8
        if name in FIXED:
            layout = struct.Struct(f">{FIXED[name]}")
            return (
                self.flip()
                if name == "bool"
                else layout.unpack(self.dice.randbytes(layout.size))[0]
            )
        if name in NBT:
            return nbt.dump({"text": "é", "n": self.dice.randrange(9)})
        return getattr(self, f"_{name.lower()}")(options)

    def flip(self):
        return self.dice.random() < 0.5

    def _few(self):
        # Slots hold slots, so what is deep down stays empty.
        return self.dice.randrange(3) if len(self.scopes) < 8 else 0

    def _found(self, path):
        parts = path.split("/")
        value = self.scopes[-1 - parts.count("..")]
        for part in parts[parts.count("..") :]:
            value = value.get(part)
        return value

    def _void(self, _):
        return None

    def _varint(self, _):
        return self.dice.choice((0, 1, 2, 3, 4, 5, 300, 70_000))

    _varlong = _varint

    def _uuid(self, _):
        return str(uuid.UUID(int=self.dice.getrandbits(128)))

    def _restbuffer(self, _):
        return self.dice.randbytes(3)

    def _pstring(self, _):
        return self.dice.choice(("", "minecraft:stone", "方块 😀"))

    def _size(self, options):
        count = options.get("count", self._few())
        return self._found(count) if isinstance(count, str) else count

    def _buffer(self, options):
        return self.dice.randbytes(self._size(options))

    def _option(self, kind):
        return self.of(kind) if self._few() else None

    def _array(self, options):
        if options["type"] == "u8":
            return self._buffer(options)
        return [self.of(options["type"]) for _ in range(self._size(options))]

    def _entitymetadataloop(self, options):
        return [self.of(options["type"]) | {"key": key} for key in range(self._few())]

    def _topbitsetterminatedarray(self, options):
        return [self.of(options["type"]) | {"slot": slot} for slot in range(1 + self._few())]

    def _container(self, fields):
        values, text = {}, json.dumps(fields)
        self.scopes.append(values)
        for field in fields:
            name = field.get("name")
            if name is None:
                values |= self.of(field["type"]) or {}
            elif f'"count": "{name}"' in text or name == "itemCount":
                values[name] = self._few()
            elif f'"compareTo": "{name}"' in text and field["type"] in ("varint", "i8", "u8"):
                values[name] = self.dice.randrange(6)
            else:
                values[name] = self.of(field["type"])
        return self.scopes.pop()

    def _switch(self, options):
        key = self._found(options["compareTo"])
        key = key if isinstance(key, str) else json.dumps(key)
        return self.of(options["fields"].get(key, options.get("default", "void")))

    def _mapper(self, options):
        names = tuple(options["mappings"].values())
        self.turns[names] = turn = self.turns.get(names, -1) + 1
        return names[turn % len(names)]

    def _bitflags(self, options):
        return {name: self.flip() for name in options["flags"]}

    def _bitfield(self, fields):
        return {
            f["name"]: self.dice.getrandbits(f["size"]) - (f["signed"] << f["size"] - 1)
            for f in fields
        }

    def _registryentryholder(self, options):
        inline = options["otherwise"]
        return (
            {options["baseName"]: 3} if self.flip() else {inline["name"]: self.of(inline["type"])}
        )

    def _registryentryholderset(self, options):
        tag, listed = options["base"], options["otherwise"]
        if self.flip():
            return {tag["name"]: self.of(tag["type"])}
        return {listed["name"]: [self.of(listed["type"]) for _ in range(self._few())]}
