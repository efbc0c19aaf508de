#!/usr/bin/python3
"""Measure the figures in docs/performance.md. Run it alone: it needs two quiet cores."""

import argparse
import os
import platform
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", PYGAME_HIDE_SUPPORT_PROMPT="1")
    import numpy

    from tools.benchmarks import (
        classic,
        evolution,
        history,
        kills,
        marks,
        minimax,
        nemesis,
        practise,
        puzzles,
        review,
        rules,
        thinking,
        tournament,
        ultimate,
        wall,
        window,
    )

    everything = (
        *(evolution.swift, evolution.duel, evolution.classic, evolution.tiny, evolution.scaling),
        *(classic.classic_causes, evolution.compare, wall.wall, window.experiment),
        *(ultimate.minute, ultimate.quick, ultimate.slow, ultimate.rungs),
        *(ultimate.workers, ultimate.search),
        *(nemesis.nemesis, nemesis.nemesis_window),
        *(minimax.minimax, thinking.thinking),
        *(review.review, review.thrown_wins, history.your_games, practise.practise_mending),
        *(puzzles.puzzle_moves, puzzles.puzzle_screen, rules.playouts),
        *(marks.marks, marks.slow_marks, marks.random_minimax_mark),
        *(tournament.tournament, tournament.margins, tournament.many_bots, tournament.orphans),
        tournament.reopening,
        *(window.launch, window.idle, window.frames, window.exits, window.memory, kills.kills),
    )
    by_name = {measure.__name__: measure for measure in everything}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(by_name)}")
    names = parser.parse_args().names or list(by_name)
    if unknown := set(names) - set(by_name):
        parser.error(f"there is no benchmark {unknown.pop()!r}; choose from {', '.join(by_name)}")
    print(f"{platform.system()}, Python {platform.python_version()}, NumPy {numpy.__version__}")
    for name in names:
        for line in by_name[name]():
            print(f"{name}: {line}", flush=True)


if __name__ == "__main__":
    sys.path[0] = str(ROOT)
    from tools.bootstrap import ensure_dependencies

    ensure_dependencies("benchmark")
    main()
