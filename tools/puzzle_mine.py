"""How `mine_puzzles.py` finds and chooses puzzles. See docs/puzzle-mining.md."""

import json
from collections.abc import Iterable, Iterator
from itertools import accumulate
from operator import itemgetter

import numpy as np

from game.core.assets import asset
from game.core.lines import SYMMETRIES
from game.ultimate.file import net_from_json
from game.ultimate.judge import judge_of
from game.ultimate.net import UltimateNet
from game.ultimate.proofs import Prover
from game.ultimate.puzzles import LEVELS, TURNS_BY_LEVEL, Puzzle, respond
from game.ultimate.rules import START, UltimatePosition
from game.ultimate.search import search
from game.ultimate.selfplay import play_games, random_openings
from game.ultimate.tables import tabulate

SEED = 1
WEEKS = 120  # Of the calendar, which takes each level's first puzzles. The rest are for practice.
_A_LEVEL = 360
_FEWEST_CHOICES = 4
_OPENING_MARKS = 20  # Games that are alike with this many marks, or more, share an ending.
_GAMES_AT_ONCE = 256
# By turns, and by whether the net's first glance misses the first move.
_LEVEL_OF = {
    (1, False): 1,
    (2, False): 2,
    (2, True): 3,
    (3, False): 4,
    (3, True): 5,
    (4, False): 6,
    (4, True): 7,
}
_TURNINGS = [itemgetter(*(9 * board + square for board in s for square in s)) for s in SYMMETRIES]


def mine(seed: int) -> Iterator[Puzzle]:
    """Proved puzzles, until each level is full. A game gives one at most, to the emptiest level."""
    nets = [
        net_from_json(json.loads(asset(name).read_bytes()))
        for name in ("ultimate.json", "ultimate-rookie.json")
    ]
    counts, seen = dict.fromkeys(LEVELS, 0), set[str]()
    for game in _games(nets, np.random.default_rng(seed)):
        wanted = [
            puzzle for puzzle in _candidates(game, nets[0]) if counts[puzzle.level] < _A_LEVEL
        ]
        for puzzle in sorted(wanted, key=lambda puzzle: counts[puzzle.level]):
            if _is_sound(puzzle) and seen.isdisjoint(boards := ending_of(puzzle)):
                seen |= boards
                counts[puzzle.level] += 1
                yield puzzle
                break
        if min(counts.values()) == _A_LEVEL:
            return


def as_json(puzzles: Iterable[Puzzle]) -> str:
    by_level: dict[int, list[str]] = {level: [] for level in LEVELS}
    for position, level in puzzles:
        by_level[level].append(str(position))
    lists = {
        "calendar": [games[:WEEKS] for games in by_level.values()],
        "practice": [games[WEEKS:] for games in by_level.values()],
    }
    return json.dumps(lists, indent=0) + "\n"


def ending_of(puzzle: Puzzle) -> set[str]:
    """Its cells after each move, from the opening to the win, alike however it is turned."""
    positions = _positions(puzzle.position.history + puzzle.solution())[_OPENING_MARKS:]
    return {min("".join(turn(each.cells)) for turn in _TURNINGS) for each in positions}


def _games(nets: list[UltimateNet], rng: np.random.Generator) -> Iterator[list[UltimatePosition]]:
    """Without end: either net in either seat, from a random opening, looking one move ahead."""
    tables = tabulate(nets)
    while True:
        seats = rng.integers(len(nets), size=(_GAMES_AT_ONCE, 2))
        games = play_games(tables, seats, random_openings(rng, _GAMES_AT_ONCE))
        for moves in games.moves.tolist():
            yield _positions(move for move in moves if move >= 0)


def _positions(moves: Iterable[int]) -> list[UltimatePosition]:
    return list(accumulate(moves, UltimatePosition.play, initial=START))


def _candidates(game: list[UltimatePosition], net: UltimateNet) -> Iterator[Puzzle]:
    """The positions with just one fastest win, whose first move takes no board or ends the game."""
    prover = Prover()
    for position in game[_OPENING_MARKS:]:
        if len(position.moves) < _FEWEST_CHOICES:
            continue
        turns = prover.fastest_win(position, max(TURNS_BY_LEVEL.values())).turns
        if turns is None or len(winning := prover.winning_moves(position, turns)) > 1:
            continue
        (move,) = winning
        if turns == 1 or position.play(move).boards[move // 9] != position.turn:
            first_glance = search(judge_of(net), position, 0).lines[0].moves[0]
            yield Puzzle(position, _LEVEL_OF[turns, first_glance != move])


def _is_sound(puzzle: Puzzle) -> bool:
    """Whether the game's own responses accept just one first move, and settle every other.

    Half of the others must also throw the win away, so that something is at stake.
    """
    position, wrong = puzzle.position, []
    for move in position.moves:
        response = respond(position, puzzle.turns, move)
        if not response.settled:
            return False
        if not response.right:
            wrong.append(response)
    slower = sum(response.slower is not None for response in wrong)
    return len(wrong) == len(position.moves) - 1 and slower <= len(wrong) / 2
