"""What a file's syntax tree tells of its part in a hand-in: a bot, a helper, or a script."""

import ast
import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

_LONGEST_FILE_NAME = 255
_NOT_MAKERS = {"move", "input", "int"}  # What these return is a move, and not a function.
_CACHES = {"cache", "lru_cache"}  # What these return is called as the function itself is.
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_IMPORTS = (ast.Import, ast.ImportFrom)


class Outline(NamedTuple):
    has_move: bool = False  # Of its own, or imported to pass on.
    modules: frozenset[str] = frozenset()  # All that its imports may name, such as "ai.search".
    strings: frozenset[str] = frozenset()  # Those that could be the name of a file.
    starred: frozenset[str] = frozenset()  # Modules whose `move` it passes on by `import *`.
    unfit_move: str = ""  # Such as "def move(board, player)", if it cannot take one argument.


def outline_of(statements: Iterable[ast.stmt]) -> Outline:
    """
    >>> outline_of(ast.parse("import bot; move = bot.move(p)").body)[:2]
    (False, frozenset({'bot'}))
    """
    whole = list(statements)
    statements = [each for each in whole if not _is_main_block(each)]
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
    unfit_move = _unfit_move(statements)
    return Outline(
        not unfit_move and _has_move(statements, whole),
        frozenset(modules),
        frozenset(strings),
        frozenset(() if unfit_move else _starred(statements, whole)),
        unfit_move,
    )


def _has_move(loaded: list[ast.stmt], whole: list[ast.stmt]) -> bool:
    """A script that tries a bot out has a `move` too, but gets it elsewhere, and then uses it.

    `whole` also has the `__main__` block.
    """
    own = {each.name for each in _on_loading(loaded) if isinstance(each, _FUNCTIONS)}
    loose = [each for each in loaded if not isinstance(each, (*_FUNCTIONS, ast.ClassDef))]
    assigned, is_declared = dict(_assignments(loaded)), _is_declared(loaded)
    passes_on = is_declared or not _uses_move(whole)
    imports = [each for each in _on_loading(loaded) if isinstance(each, _IMPORTS)]
    imported = {alias.asname or alias.name for each in imports for alias in each.names}
    if "move" in own or ("move" in imported and passes_on):
        return True
    match assigned.get("move"):
        case ast.Lambda():
            return True
        case ast.Name(id=name) | ast.Call(args=[ast.Name(id=name), *_]) if name in own:
            return True
        case ast.Call() as call if _called(call) in (*_CACHES, "partial"):
            return True
        case ast.Attribute(value=ast.Name(id=module)) if module in imported:
            return passes_on
        case value:
            return _may_be_function(value) and (is_declared or not _uses_move(loose))


def _starred(loaded: list[ast.stmt], whole: list[ast.stmt]) -> Iterator[str]:
    """A test or a game imports * from a bot too, but it also has code of its own."""
    has_no_code = all(
        isinstance(each, (*_IMPORTS, ast.Assign)) or _is_docstring(each) for each in loaded
    )
    if _is_declared(loaded) or (has_no_code and not _uses_move(whole)):
        for statement in _on_loading(loaded):
            match statement:
                case ast.ImportFrom(module=str(module), names=[ast.alias(name="*")]):
                    if module.partition(".")[0] not in (*sys.stdlib_module_names, "numpy", "game"):
                        yield module


def _unfit_move(loaded: list[ast.stmt]) -> str:
    """How the function that ends up as `move` is defined, if one argument will not do for it."""
    definitions: dict[str, tuple[str, ast.arguments] | None] = {}  # None where it does not show.
    for statement in _on_loading(loaded):
        match statement:
            case ast.FunctionDef(name=name, args=arguments, decorator_list=decorators):
                is_plain = all(_called(each) in _CACHES for each in decorators)
                header = f"def {name}({ast.unparse(arguments)})"
                definitions[name] = (header, arguments) if is_plain else None
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda(args=arguments)):
                definitions[name] = f"{name} = lambda {ast.unparse(arguments)}", arguments
            case ast.Assign(targets=[ast.Name(id=name)], value=value) if _may_be_function(value):
                definitions[name] = definitions.get(getattr(value, "id", ""))
    definition = definitions.get("move")
    return definition[0] if definition and not _takes_one(definition[1]) else ""


def _takes_one(arguments: ast.arguments) -> bool:
    positional = len(arguments.posonlyargs) + len(arguments.args)
    needs_more = positional - len(arguments.defaults) > 1 or None in arguments.kw_defaults
    return bool(positional or arguments.vararg) and not needs_more


def _is_declared(loaded: list[ast.stmt]) -> bool:
    """Whether it says that it is a bot, by having a NAME or GAMES."""
    return any(name in ("NAME", "GAMES") for name, _ in _assignments(loaded))


def _assignments(statements: list[ast.stmt]) -> Iterator[tuple[str, ast.expr | None]]:
    for statement in _on_loading(statements):
        match statement:
            case ast.Assign(targets=targets, value=value):
                yield from ((_name_of(target), value) for target in targets)
            case ast.AnnAssign(target=target, value=value):
                yield _name_of(target), value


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
    """Whether one reads `move`, other than as a name of its own, as in `for move in moves`."""
    for statement in statements:
        nodes = list(ast.walk(statement))
        uses = {
            type(node.ctx) for node in nodes if isinstance(node, ast.Name) and node.id == "move"
        }
        is_argument = any(isinstance(node, ast.arg) and node.arg == "move" for node in nodes)
        if uses == {ast.Load} and not is_argument:
            return True
    return False


def _name_of(node: ast.expr) -> str:
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def _called(node: ast.expr) -> str:
    """The name at the root of any calls: "lru_cache", in `functools.lru_cache(9)(pick)`."""
    return _called(node.func) if isinstance(node, ast.Call) else _name_of(node)


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _is_main_block(statement: ast.stmt) -> bool:
    """Whether it is `if __name__ == "__main__"`, which never runs in a bot."""
    match statement:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()]), orelse=[]):
            return True
    return False
