"""Text that is read or written with no encoding uses the code page on Windows, and fails there."""

import ast

from tests.support import ROOT

# How many positional arguments it takes to reach the encoding.
_ENCODING_PLACE = {"read_text": 1, "write_text": 2, "open": 4}


def calls_without_encoding(source):
    for call in ast.walk(ast.parse(source)):
        match call:
            case ast.Call(ast.Name("open" as name), arguments):
                mode = arguments[1:2]
            case ast.Call(ast.Attribute(attr="read_text" | "write_text" as name), arguments):
                mode = []
            case ast.Call(ast.Attribute(attr="open" as name), [ast.Constant("r" | "w" | "a")]):
                mode = arguments = []
            case _:
                continue
        binary = any("b" in str(getattr(each, "value", "")) for each in mode)
        named = any(keyword.arg == "encoding" for keyword in call.keywords)
        if not (binary or named or len(arguments) >= _ENCODING_PLACE[name]):
            yield call


def test_the_search_finds_each_kind():
    bad = "open(p); open(p, 'w'); p.open('a'); p.read_text(); p.write_text(t)"
    good = "open(p, 'rb'); p.open('wb'); p.read_text('utf-8'); p.write_text(t, encoding='utf-8')"
    assert [len(list(calls_without_encoding(each))) for each in (bad, good)] == [5, 0]


def test_the_game_and_its_tools_name_every_encoding():
    assert [
        f"{path.relative_to(ROOT)}:{call.lineno}"
        for path in (ROOT / "main.py", *ROOT.glob("game/**/*.py"), *ROOT.glob("tools/**/*.py"))
        for call in calls_without_encoding(path.read_bytes())
    ] == []
