"""A skill's helper that is called without `yield from` passes the type checker and does nothing."""

import ast
from pathlib import Path

CORE = Path(__file__).parents[2] / "core"


def _name(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def _returns_a_run(node):
    returns = getattr(node, "returns", None)
    return _name(returns.value if isinstance(returns, ast.Subscript) else returns) in (
        "Run",
        "Unit",
    )


def _delegated(call, parents):
    """Under `yield from`, an argument of a call that is, or handed on for another to run."""
    parent = parents[call]
    if isinstance(parent, ast.Call | ast.keyword | ast.IfExp):
        return _delegated(parent, parents)
    kept = isinstance(parent, ast.Assign) and _name(parent.targets[0]) == "_generator"
    return kept or isinstance(parent, ast.YieldFrom)


def forgotten(sources):
    trees = {name: ast.parse(source) for name, source in sources.items()}
    runs = {
        name: {node.name for node in ast.walk(tree) if _returns_a_run(node)}
        for name, tree in trees.items()
    }
    found = []
    for name, tree in trees.items():
        nodes = list(ast.walk(tree))
        parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        known = runs[name] | {
            alias.asname or alias.name
            for node in nodes
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
            if alias.name in runs.get(node.module, ())
        }
        found += [
            f"{name}:{node.lineno} {_name(node.func)}"
            for node in nodes
            if isinstance(node, ast.Call) and _name(node.func) in known
            if not _delegated(node, parents)
        ]
    return found


def test_the_check_catches_a_bare_call_a_plain_yield_and_a_condition():
    helpers = "def dig(cell) -> Run[bool]: yield"
    skill = """from helpers import dig
def mine() -> Unit:
    yield from attempt(dig(1))
    dig(2)
    yield dig(3)
    if dig(4): attempt(dig(5))
"""
    found = forgotten({"helpers": helpers, "skill": skill})
    assert sorted(found) == ["skill:4 dig", "skill:5 dig", "skill:6 dig", "skill:6 dig"]


def test_no_yield_from_is_forgotten():
    sources = {
        ".".join(("blockwright", *path.relative_to(CORE.parent).with_suffix("").parts)): source
        for path in sorted(CORE.rglob("*.py"))
        if "skills" in (source := path.read_text(encoding="utf-8")) or "Run[" in source
    }
    assert "blockwright.core.skills.walking" in sources
    assert forgotten(sources) == []
