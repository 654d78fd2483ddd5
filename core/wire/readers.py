"""Compiles a type to `read(b, p) -> (value, p)`."""

from typing import Any

from blockwright.core.wire import nbt
from blockwright.core.wire.compiler import FIXED, NBT, Compiler, Type, mappings


def uuid_text(raw: bytes) -> str:
    text = raw.hex()
    return f"{text[:8]}-{text[8:12]}-{text[12:16]}-{text[16:20]}-{text[20:]}"


class Readers(Compiler):
    def define(self, identifier: str, name: str) -> None:
        with self.block(f"def {identifier}(b, p)"):
            self.read(self.types[name], "v")
            adapter = self.adapters.get(name)
            self.line(f"return {self.constant(adapter)}(v), p" if adapter else "return v, p")

    def read(self, kind: Type, into: str) -> None:
        name, options = self.resolve(kind)
        if name in FIXED:
            layout, size = self.layout(FIXED[name])
            self.line(f"{into}, = {layout}.unpack_from(b, p); p += {size}")
        elif name in NBT:
            reader, named = self.constant(nbt.read), not name.startswith("anon")
            self.line(f"q = {reader}(b, p, named={named})[1]")
            self.line(f"{into} = b[p:q] if b[p] else None; p = q")
        else:
            getattr(self, f"_{name.lower()}")(options, into)

    def _call(self, name: str, into: str) -> None:
        self.line(f"{into}, p = {self.function_name(name)}(b, p)")

    def _void(self, _: None, into: str) -> None:
        self.line(f"{into} = None")

    def _varint(self, _: None, into: str) -> None:
        self.line(f"if b[p] < 128: {into} = b[p]; p += 1")
        self.line(f"else: {into}, p = read_varint(b, p)")

    def _varlong(self, _: None, into: str) -> None:
        self.line(f"{into}, p = read_varint(b, p, 64)")

    def _uuid(self, _: None, into: str) -> None:
        self.line(f"{into} = {self.constant(uuid_text)}(b[p:p + 16]); p += 16")

    def _restbuffer(self, _: None, into: str) -> None:
        self.line(f"{into} = b[p:]; p = max(p, len(b))")

    def _count(self, options: dict[str, Any]) -> str:
        count = self.fresh("n")
        if "countType" in options:
            self.read(options["countType"], count)
        else:
            fixed = options["count"]
            self.line(f"{count} = {fixed if isinstance(fixed, int) else self.reference(fixed)}")
        # Checked first, so that a forged length allocates nothing.
        self.line(f"if not 0 <= {count} <= len(b) - p: raise IndexError")
        return count

    def _buffer(self, options: dict[str, Any], into: str) -> None:
        count = self._count(options)
        self.line(f"{into} = b[p:p + {count}]; p += {count}")

    def _pstring(self, options: dict[str, Any], into: str) -> None:
        count = self._count(options)
        self.line(f"{into} = b[p:p + {count}].decode('utf-8', 'replace'); p += {count}")

    def _option(self, kind: Type, into: str) -> None:
        self.line(f"{into} = None; p += 1")
        with self.block("if b[p - 1]"):
            self.read(kind, into)

    def _append(self, kind: Type, values: str) -> None:
        entry = self.fresh("e")
        self.read(kind, entry)
        self.line(f"{values}.append({entry})")

    def _list(self, into: str) -> str:
        values = self.fresh("a")
        self.line(f"{into} = {values} = []")
        return values

    def _array(self, options: dict[str, Any], into: str) -> None:
        if options["type"] == "u8":
            self._buffer(options, into)
            return
        count, values = self._count(options), self._list(into)
        with self.block(f"for _ in range({count})"):
            self._append(options["type"], values)

    def _entitymetadataloop(self, options: dict[str, Any], into: str) -> None:
        values = self._list(into)
        with self.block(f"while b[p] != {options['endVal']}"):
            self._append(options["type"], values)
        self.line("p += 1")

    def _topbitsetterminatedarray(self, options: dict[str, Any], into: str) -> None:
        values, more = self._list(into), self.fresh("m")
        first = options["type"][1][0]["name"]
        self.line(f"{more} = True")
        with self.block(f"while {more}"):
            self.line(f"{more} = b[p] & 128")
            self._append(options["type"], values)
            self.line(f"{values}[-1][{first!r}] &= 127")

    def _container(self, fields: list[dict[str, Any]], into: str) -> None:
        scope = self.fresh("d")
        self.line(f"{into} = {scope} = {{}}")
        self.scopes.append(scope)
        for codes, run in self.runs(fields):
            if codes:
                layout, size = self.layout(codes)
                targets = "".join(f"{scope}[{field['name']!r}], " for field in run)
                self.line(f"{targets}= {layout}.unpack_from(b, p); p += {size}")
            elif run[0].get("anon"):
                merged = self.fresh("v")
                self.read(run[0]["type"], merged)
                self.line(f"if {merged}: {scope}.update({merged})")
            else:
                self.read(run[0]["type"], f"{scope}[{run[0]['name']!r}]")
        self.scopes.pop()

    def _switch(self, options: dict[str, Any], into: str) -> None:
        for kind in self.branches(options):
            self.read(kind, into)

    def _mapper(self, options: dict[str, Any], into: str) -> None:
        names = self.constant(mappings(options))
        self.read(options["type"], "k")
        self.line(f"if k not in {names}: raise BadData(f'unknown id {{k}}')")
        self.line(f"{into} = {names}[k]")

    def _bitflags(self, options: dict[str, Any], into: str) -> None:
        self.read(options["type"], "k")
        bits = (f"{name!r}: bool(k & {1 << bit})" for bit, name in enumerate(options["flags"]))
        self.line(f"{into} = {{{', '.join(bits)}}}")

    def _bitfield(self, fields: list[dict[str, Any]], into: str) -> None:
        left = sum(field["size"] for field in fields)
        self.line(f"k = int.from_bytes(b[p:p + {left // 8}]); p += {left // 8}")
        parts = []
        for field in fields:
            left -= field["size"]
            value = f"(k >> {left} & {(1 << field['size']) - 1})"
            sign = 1 << field["size"] - 1 if field["signed"] else 0
            parts.append(f"{field['name']!r}: ({value} ^ {sign}) - {sign}")
        self.line(f"{into} = {{{', '.join(parts)}}}")

    def _registryentryholder(self, options: dict[str, Any], into: str) -> None:
        self.read("varint", "k")
        self.line(f"{into} = {{{options['baseName']!r}: k - 1}} if k else {{}}")
        with self.block("if not k"):
            inline = options["otherwise"]
            self.read(inline["type"], f"{into}[{inline['name']!r}]")

    def _registryentryholderset(self, options: dict[str, Any], into: str) -> None:
        count, tag, listed = self.fresh("n"), options["base"], options["otherwise"]
        self.read("varint", count)
        self.line(f"{into} = {{}}")
        with self.block(f"if {count}"):
            values = self._list(f"{into}[{listed['name']!r}]")
            with self.block(f"for _ in range({count} - 1)"):
                self._append(listed["type"], values)
        with self.block("else"):
            self.read(tag["type"], f"{into}[{tag['name']!r}]")
