"""How long `noughts marks` takes over a class. The bots are copies of tests/bots/cases."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
_ORDINARY = ("starter", "returns_nothing", "blocks", "list", "dice", "good_order", "minimax_cached")
_SLOW = ("endless", "minimax", "minimax_deepcopy")
_CLASS_SIZE = 30


def marks() -> Iterator[str]:
    yield _timed("30 ordinary bots", [_case(name) for name in _ordinary(_CLASS_SIZE)])


def slow_marks() -> Iterator[str]:
    names = [*_SLOW, *_ordinary(_CLASS_SIZE - len(_SLOW))]
    yield _timed("30 bots, with both textbook ones and an endless one", list(map(_case, names)))


def random_minimax_mark() -> Iterator[str]:
    in_order = "-2\n    for i in range(9):"
    shuffled = _case("minimax_deepcopy").replace(
        in_order, in_order.replace("range(9)", "random.sample(range(9), 9)")
    )
    yield _timed("the textbook's minimax, with random ties", [f"import random\n{shuffled}"])


def _ordinary(count: int) -> list[str]:
    return list(islice(cycle(_ORDINARY), count))


def _case(name: str) -> str:
    return (ROOT / "tests" / "bots" / "cases" / f"{name}.py").read_text(encoding="utf-8")


def _timed(label: str, sources: list[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for number, source in enumerate(sources):
            Path(folder, f"pupil-{number}.py").write_text(source, encoding="utf-8")
        command = [sys.executable, str(ROOT / "main.py"), "marks", folder, "--json", "--workers=2"]
        began = time.perf_counter()
        rows = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["marks"]
    seconds = time.perf_counter() - began
    return f"{label}: {seconds:.1f} s, for marks of {sorted({row['mark'] for row in rows})}"
