"""What the reader and the writer compilers share: resolving types and collecting source."""

import json
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from blockwright.core.wire.errors import BadData
from blockwright.core.wire.varints import read_varint, varint

Type = Any  # a name, or [name, options]
FIXED = {
    "i8": "b",
    "u8": "B",
    "i16": "h",
    "u16": "H",
    "i32": "i",
    "u32": "I",
    "i64": "q",
    "u64": "Q",
    "f32": "f",
    "f64": "d",
    "bool": "?",
}
NBT = ("anonymousNbt", "anonOptionalNbt", "nbt", "optionalNbt")


class Compiler:
    """Turns named types into plain functions, each the first time that it is asked for.

    `adapters` maps a type's name to a conversion between its dict and our own value.
    """

    def __init__(self, types: dict[str, Type], adapters: dict[str, Callable[[Any], Any]]) -> None:
        self.types = types
        self.adapters = adapters
        self.namespace: dict[str, Any] = {
            "BadData": BadData,
            "read_varint": read_varint,
            "varint": varint,
        }
        self._functions: dict[str, str] = {}
        self._lines: list[str] = []
        self._depth = 0
        self._names = 0
        # The dict variable of each open container, innermost last.
        self.scopes: list[str] = []

    def function(self, name: str) -> Callable[..., Any]:
        compiled: Callable[..., Any] = self.namespace[self.function_name(name)]
        return compiled

    def function_name(self, name: str) -> str:
        if name not in self._functions:
            self._functions[name] = identifier = self.fresh("f")
            outer = self._lines, self._depth, self.scopes
            self._lines, self._depth, self.scopes = [], 0, []
            self.define(identifier, name)
            # The source comes from our own tables alone; nothing from a peer reaches it.
            exec(compile("\n".join(self._lines), f"<{name}>", "exec"), self.namespace)
            self._lines, self._depth, self.scopes = outer
        return self._functions[name]

    def define(self, identifier: str, name: str) -> None:
        raise NotImplementedError

    def resolve(self, kind: Type) -> tuple[str, Any]:
        """A native type with its options, or ("call", name) for one with its own function."""
        name, options = (kind, None) if isinstance(kind, str) else kind
        definition = self.types.get(name, "native")
        if definition == "native":
            return name, options
        if options:
            text = json.dumps(definition)
            for key, value in options.items():
                text = text.replace(json.dumps(f"${key}"), json.dumps(value))
            return self.resolve(json.loads(text))
        if name in self.adapters or definition[0] == "container":
            return "call", name
        return self.resolve(definition)

    def line(self, text: str) -> None:
        self._lines.append("    " * self._depth + text)

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.line(f"{header}:")
        self._depth += 1
        self.line("pass")
        yield
        self._depth -= 1

    def fresh(self, prefix: str) -> str:
        self._names += 1
        return f"{prefix}{self._names}"

    def constant(self, value: Any) -> str:
        name = self.fresh("c")
        self.namespace[name] = value
        return name

    def layout(self, codes: str) -> tuple[str, int]:
        packed = struct.Struct(f">{codes}")
        return self.constant(packed), packed.size

    def reference(self, path: str) -> str:
        parts = path.split("/")
        ups = parts.count("..")
        return self.scopes[-1 - ups] + "".join(f".get({part!r})" for part in parts[ups:])

    def branches(self, options: dict[str, Any]) -> Iterator[Type]:
        """Opens each arm of a switch in turn, and yields its type."""
        subject = self.fresh("s")
        self.line(f"{subject} = {self.reference(options['compareTo'])}")
        self.line("if False: pass")
        for key, kind in options["fields"].items():
            literal = {"true": True, "false": False}.get(key, key)
            literal = int(key) if key.lstrip("-").isdigit() else literal
            with self.block(f"elif {subject} == {literal!r}"):
                yield kind
        with self.block("else"):
            yield options.get("default", "void")

    def runs(self, fields: list[dict[str, Any]]) -> Iterator[tuple[str, list[dict[str, Any]]]]:
        """Groups neighbouring fixed-width fields, so that one struct call handles them all."""
        codes, run = "", []
        for field in fields:
            if code := FIXED.get(self.resolve(field["type"])[0]):
                codes += code
                run.append(field)
                continue
            if run:
                yield codes, run
                codes, run = "", []
            yield "", [field]
        if run:
            yield codes, run


def mappings(options: dict[str, Any]) -> dict[int, str]:
    return {int(key, 0): name for key, name in options["mappings"].items()}
