"""Compiles a type to `write(value, o)`, which appends to the bytearray `o`."""

from typing import Any

from blockwright.core.wire.compiler import FIXED, NBT, Compiler, Type, mappings


class Writers(Compiler):
    def define(self, identifier: str, name: str) -> None:
        with self.block(f"def {identifier}(v, o)"):
            if adapter := self.adapters.get(name):
                self.line(f"v = {self.constant(adapter)}(v)")
            self.write(self.types[name], "v")

    def write(self, kind: Type, value: str) -> None:
        name, options = self.resolve(kind)
        if name in FIXED:
            self.line(f"o += {self.layout(FIXED[name])[0]}.pack({value})")
        elif name in NBT:
            self.line(f"o += {value} or b'\\0'")
        else:
            getattr(self, f"_{name.lower()}")(options, value)

    def _named(self, value: str) -> str:
        name = self.fresh("v")
        self.line(f"{name} = {value}")
        return name

    def _call(self, name: str, value: str) -> None:
        self.line(f"{self.function_name(name)}({value}, o)")

    def _void(self, _: None, value: str) -> None:
        pass

    def _varint(self, _: None, value: str) -> None:
        self.line(f"k = {value}")
        self.line("if 0 <= k < 128: o.append(k)")
        self.line("else: o += varint(k)")

    def _varlong(self, _: None, value: str) -> None:
        self.line(f"o += varint({value}, 64)")

    def _uuid(self, _: None, value: str) -> None:
        self.line(f"o += int({value}.replace('-', ''), 16).to_bytes(16)")

    def _restbuffer(self, _: None, value: str) -> None:
        self.line(f"o += {value}")

    def _count(self, options: dict[str, Any], values: str) -> None:
        if "countType" in options:
            self.write(options["countType"], f"len({values})")
            return
        fixed = options["count"]
        count = fixed if isinstance(fixed, int) else self.reference(fixed)
        self.line(f"if len({values}) != {count}: raise ValueError('wrong length')")

    def _buffer(self, options: dict[str, Any], value: str) -> None:
        raw = self._named(value)
        self._count(options, raw)
        self.line(f"o += {raw}")

    def _pstring(self, options: dict[str, Any], value: str) -> None:
        self._buffer(options, f"{value}.encode()")

    def _option(self, kind: Type, value: str) -> None:
        self.line(f"o.append({value} is not None)")
        with self.block(f"if {value} is not None"):
            self.write(kind, value)

    def _each(self, kind: Type, values: str) -> None:
        entry = self.fresh("e")
        with self.block(f"for {entry} in {values}"):
            self.write(kind, entry)

    def _array(self, options: dict[str, Any], value: str) -> None:
        if options["type"] == "u8":
            self._buffer(options, value)
            return
        self._count(options, value)
        self._each(options["type"], value)

    def _entitymetadataloop(self, options: dict[str, Any], value: str) -> None:
        self._each(options["type"], value)
        self.line(f"o.append({options['endVal']})")

    def _topbitsetterminatedarray(self, options: dict[str, Any], value: str) -> None:
        entry, start = self.fresh("e"), self.fresh("n")
        with self.block(f"for {entry} in {value}"):
            self.line(f"{start} = len(o)")
            self.write(options["type"], entry)
            self.line(f"o[{start}] |= 128")
        self.line(f"o[{start}] &= 127")

    def _container(self, fields: list[dict[str, Any]], value: str) -> None:
        scope = self._named(value)
        self.scopes.append(scope)
        for codes, run in self.runs(fields):
            if codes:
                values = ", ".join(f"{scope}[{field['name']!r}]" for field in run)
                self.line(f"o += {self.layout(codes)[0]}.pack({values})")
            elif run[0].get("anon"):
                self.write(run[0]["type"], scope)
            else:
                self.write(run[0]["type"], f"{scope}.get({run[0]['name']!r})")
        self.scopes.pop()

    def _switch(self, options: dict[str, Any], value: str) -> None:
        for kind in self.branches(options):
            self.write(kind, value)

    def _mapper(self, options: dict[str, Any], value: str) -> None:
        ids = self.constant({name: key for key, name in mappings(options).items()})
        self.write(options["type"], f"{ids}[{value}]")

    def _bitflags(self, options: dict[str, Any], value: str) -> None:
        flags = enumerate(options["flags"])
        bits = (f"bool({value}.get({name!r})) << {bit}" for bit, name in flags)
        self.write(options["type"], " | ".join(bits))

    def _bitfield(self, fields: list[dict[str, Any]], value: str) -> None:
        left = total = sum(field["size"] for field in fields)
        parts = []
        for field in fields:
            left -= field["size"]
            parts.append(f"({value}[{field['name']!r}] & {(1 << field['size']) - 1}) << {left}")
        self.line(f"o += ({' | '.join(parts)}).to_bytes({total // 8})")

    def _registryentryholder(self, options: dict[str, Any], value: str) -> None:
        inline = options["otherwise"]
        self.write("varint", f"{value}.get({options['baseName']!r}, -1) + 1")
        with self.block(f"if {inline['name']!r} in {value}"):
            self.write(inline["type"], f"{value}[{inline['name']!r}]")

    def _registryentryholderset(self, options: dict[str, Any], value: str) -> None:
        tag, listed = options["base"], options["otherwise"]
        with self.block(f"if {listed['name']!r} in {value}"):
            self.write("varint", f"len({value}[{listed['name']!r}]) + 1")
            self._each(listed["type"], f"{value}[{listed['name']!r}]")
        with self.block("else"):
            self.line("o.append(0)")
            self.write(tag["type"], f"{value}[{tag['name']!r}]")
