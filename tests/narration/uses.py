"""Every place in the source that names a sentence, with the values that it gives."""

import ast
from functools import cache
from typing import NamedTuple, get_args

from blockwright.core.base.exchange import LinkFault
from blockwright.core.base.facts import Deed
from blockwright.core.memory.ledgers import Policy
from tests.outside import ROOT

# What takes a key, and as which argument.
_TAKERS = {"note": 0, "Blocked": 0, "Invalid": 0, "Refusal": 1, "say": 0}
_UNKNOWN_KINDS = ("item", "block", "entity", "target", "mark", "tool", "topic")
_COMPUTED = {
    "link.{given.fault}": get_args(LinkFault),
    "deed.{deed}": get_args(Deed),
    "change.{new.weather}": ("clear", "rain", "thunder"),
    "check.{gauge}": ("health", "food"),
    "expected.{expected}": ("whole", "number", "flag", "text", "list", "object"),
    "invalid.{kind}": _UNKNOWN_KINDS,
    "invalid.{type(self).__name__.lower()}": ("check", "evidence"),
}
_SPREAD = {"asdict(policy)": Policy.__struct_fields__}
# The executor adds these on the way to the log.
_ADDED_LATER = {"log.route": {"unlogged"}}


class Use(NamedTuple):
    key: str
    given: frozenset[str]
    where: str


@cache
def sources(*folders):
    """Parsed, by path. The sandbox is left out: it speaks as the game's server does."""
    files = sorted(file for folder in folders for file in (ROOT / folder).rglob("*.py"))
    trees = {
        file.relative_to(ROOT).as_posix(): ast.parse(file.read_text(encoding="utf-8"))
        for file in files
        if "sandbox" not in file.relative_to(ROOT).parts
    }
    for node in (node for tree in trees.values() for node in ast.walk(tree)):
        for child in ast.iter_child_nodes(node):
            child.parent = node
    return trees


def ancestors(node):
    while node := getattr(node, "parent", None):
        yield node


def _function_of(node):
    return next(above for above in ancestors(node) if isinstance(above, ast.FunctionDef))


def _called(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def _assigned(name):
    return [
        node.value
        for node in ast.walk(_function_of(name))
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name.id
    ]


def _given(call):
    names = set()
    for keyword in call.keywords:
        if keyword.arg:
            names.add(keyword.arg)
        elif isinstance(keyword.value, ast.Name):
            # A dict's literal keys, or those of dict(zip((...), ...)).
            for value in _assigned(keyword.value):
                keys = value.keys if isinstance(value, ast.Dict) else value.args[0].args[0].elts
                names |= {key.value for key in keys}
        else:
            names |= set(_SPREAD.get(ast.unparse(keyword.value), ()))
    return frozenset(names)


def _keys(key, given):
    """Each key that the expression can be. One that cannot be read fails, and so cannot hide."""
    match key:
        case ast.Constant():
            return [(key.value, given)]
        case ast.IfExp():
            return _keys(key.body, given) + _keys(key.orelse, given)
        case ast.Subscript(value=ast.Dict(values=values)):
            return [found for value in values for found in _keys(value, given)]
        case ast.JoinedStr(values=[prefix, _]):
            return [(prefix.value + end, given) for end in _COMPUTED[ast.unparse(key)[2:-1]]]
        case ast.Attribute(attr="key"):  # passes on a note that was made elsewhere
            return []
        case ast.Name() if values := _assigned(key):
            return [found for value in values for found in _keys(value, given)]
        case ast.Name():
            return _from_callers(key, given)
    raise AssertionError(f"Cannot tell what {ast.unparse(key)} can be, on line {key.lineno}.")


def _from_callers(parameter, given):
    function = _function_of(parameter)
    if function.name in ("__init__", "note"):  # the takers themselves
        return []
    names = [a.arg for a in (*function.args.posonlyargs, *function.args.args) if a.arg != "self"]
    *_, module = ancestors(function)
    return [
        found
        for call in ast.walk(module)
        if isinstance(call, ast.Call) and _called(call) == function.name
        for found in _keys(call.args[names.index(parameter.id)], given | _given(call))
    ]


def _takes_a_key(path, call):
    name = _called(call)
    if isinstance(call.func, ast.Attribute):  # words.note takes a whole note
        return name == "say"
    # The shell has a `say` and a `Refusal` of its own.
    return name in _TAKERS and (name == "note" or not path.startswith("shell/"))


@cache
def uses():
    return [
        Use(key, given | _ADDED_LATER.get(key, set()), f"{path}:{call.lineno}")
        for path, tree in sources("core", "journal", "shell").items()
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and _takes_a_key(path, call)
        for key, given in _keys(call.args[_TAKERS[_called(call)]], _given(call))
    ]
