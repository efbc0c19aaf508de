"""The `review` command."""

from argparse import Namespace
from functools import partial
from typing import Any

from game.cli.printing import ProgressLine, print_json
from game.core.lines import MARKS
from game.core.verdicts import Review, Verdict
from game.play.coaches import COACHES
from game.play.games import GAMES
from game.play.notation import read_game


def review(options: Namespace) -> None:
    """a verdict on each move of a game, and its key moments with their causes"""
    game, progress = GAMES[options.game], ProgressLine()
    moves = read_game(game, " ".join(options.moves), "use --game ultimate")
    result = Review()
    for result in COACHES[game].review(game.start, moves, "", False):
        progress.show(partial("Going over the game: {:.0%}".format, result.progress))
    progress.clear()
    if options.json:
        key_moments = {mark: result.key_moments(mark) for mark in MARKS}
        entries, summary = list(map(_as_json, result.verdicts)), result.summary.sentence
        print_json({"moves": entries, "key_moments": key_moments, "summary": summary})
    else:
        _print_review(result)


def _as_json(verdict: Verdict) -> dict[str, Any]:
    return {
        "move": verdict.move,
        "verdict": verdict.grade,
        "better": verdict.better[0] if verdict.better else None,
        "cause": verdict.cause,
        "turns": verdict.turns,
        "text": verdict.sentence,
    }


def _print_review(result: Review) -> None:
    for number, verdict in enumerate(result.verdicts, 1):
        print(f"{number:2}. {verdict.mover} {verdict.move:2}  {verdict.grade:7}  {verdict.title}")
    print(f"\n{result.summary.sentence}")
    for mark in MARKS:
        moments = result.key_moments(mark)
        print(f"\nKey moments for {mark}:{'' if moments else ' none found'}")
        for index in moments:
            verdict = result.verdicts[index]
            print(f"  Move {index + 1}: {verdict.move}, where {verdict.better[0]} was better.")
            print(f"    {verdict.basis}: {verdict.sentence}")
        clincher = result.clincher(mark)
        if clincher is not None and clincher + 2 < len(result.verdicts):
            print(f"  From move {clincher + 1} on, every move of {mark}'s is proved to win.")
