"""What a file's syntax tree tells of its part in a hand-in: a bot, a helper, or a script."""

import ast
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_LONGEST_FILE_NAME = 255
_NOT_MAKERS = {"move", "input", "int"}  # What these return is a move, and not a function.


class Outline(NamedTuple):
    has_move: bool = False  # Of its own, or imported to pass on.
    modules: frozenset[str] = frozenset()  # All that its imports may name, such as "ai.search".
    strings: frozenset[str] = frozenset()  # Those that could be the name of a file.


def outline_of(statements: Iterable[ast.stmt]) -> Outline:
    """
    >>> outline_of(ast.parse("import bot; move = bot.move(p)").body)[:2]
    (False, frozenset({'bot'}))
    """
    statements = [each for each in statements if not _is_main_block(each)]
    modules, strings = set[str](), set[str]()
    for node in (node for statement in statements for node in ast.walk(statement)):
        match node:
            case ast.Import(names=names):
                modules.update(alias.name for alias in names)
            case ast.ImportFrom(module=module, names=names, level=level):
                package = "." * level + (f"{module}." if module else "")
                modules.update(package + alias.name for alias in names)
            case ast.Constant(value=str(text)) if "." in text and len(text) <= _LONGEST_FILE_NAME:
                strings.add(text.removeprefix("./"))
    return Outline(_has_move(statements), frozenset(modules), frozenset(strings))


def _has_move(statements: list[ast.stmt]) -> bool:
    """A script that tries a bot out has a `move` too, but it goes on to use it."""
    functions = (ast.FunctionDef, ast.AsyncFunctionDef)
    loose = [each for each in statements if not isinstance(each, (*functions, ast.ClassDef))]
    for statement in _on_loading(statements):
        match statement:
            case ast.FunctionDef(name="move") | ast.AsyncFunctionDef(name="move"):
                return True
            case ast.ImportFrom(names=names):
                is_named = any((alias.asname or alias.name) == "move" for alias in names)
                if is_named and not _uses_move(statements):
                    return True
            case ast.Assign(targets=[*_, target], value=value) | ast.AnnAssign(target, _, value):
                if _name_of(target) == "move" and _may_be_function(value) and not _uses_move(loose):
                    return True
    return False


def _on_loading(statements: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """The statements, with those inside any `if`, `try` or `with`."""
    for statement in statements:
        yield statement
        if isinstance(statement, ast.If | ast.Try | ast.ExceptHandler | ast.With):
            yield from _on_loading(ast.iter_child_nodes(statement))


def _may_be_function(value: ast.expr | None) -> bool:
    if isinstance(value, ast.Call):
        return _name_of(value.func) not in _NOT_MAKERS
    return isinstance(value, ast.Name | ast.Attribute | ast.Lambda | ast.Subscript | ast.IfExp)


def _uses_move(statements: Iterable[ast.stmt]) -> bool:
    return any(
        isinstance(node, ast.Name) and node.id == "move" and isinstance(node.ctx, ast.Load)
        for statement in statements
        for node in ast.walk(statement)
    )


def _name_of(node: ast.expr) -> str:
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def _is_main_block(statement: ast.stmt) -> bool:
    """Whether it is `if __name__ == "__main__"`, which never runs in a bot."""
    match statement:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()]), orelse=[]):
            return True
    return False
