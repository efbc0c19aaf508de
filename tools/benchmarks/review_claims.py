"""What a review of Ultimate claims, read from its verdicts and its words, and whether it is so.

The rules are those of `tools/brute_force.py`, and none of the game's own code takes part.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from game.core.lines import LINE_NAMES, SQUARE_NAMES, Line
from game.core.verdicts import Review, Verdict
from tools import brute_force, exact_solver
from tools.brute_force import Grid, grid_after

Claims = Iterator[tuple[str, bool]]
_BOARD = "|".join(SQUARE_NAMES)
_LINES = {name: line for line, name in LINE_NAMES.items()}
_LINE = "|".join(_LINES)
_BOARDS_FOR_LINE = re.compile(
    rf"the (?:three boards of|((?:{_BOARD})(?: and (?:{_BOARD}))?) boards?, for) the ({_LINE})"
)


class Referee(NamedTuple):
    can_win: Callable[[Sequence[int], int], bool]
    move_wins: Callable[[Sequence[int], int, int], bool]
    sought: int  # It looks for wins of up to this many turns that the review has overlooked,
    checked: int  # and checks a stated win of up to this many.


QUICK = Referee(brute_force.can_win, brute_force.move_wins, 3, 3)
EXACT = Referee(exact_solver.can_win, exact_solver.move_wins, 5, 41)


def review_claims(
    history: Sequence[int], review: Review, referee: Referee, you: str = ""
) -> Claims:
    """For a review of the last moves of `history`, written for the reader with the mark `you`."""

    def named(words: str) -> str:
        return re.sub(r"\b[Yy]ou\b", you, re.sub(r"\byour\b", f"{you}'s", words))

    first = len(history) - len(review.verdicts)
    for index, verdict in enumerate(review.verdicts, first):
        plain = verdict._replace(finding=named(verdict.finding), instead=named(verdict.instead))
        for claim, holds in verdict_claims(history[:index], plain, referee):
            yield (claim if holds else f"{claim}, at move {index + 1}"), holds
    summary = review.summary._replace(sentence=named(review.summary.sentence))
    yield from summary_claims(history, review._replace(summary=summary))


def verdict_claims(history: Sequence[int], verdict: Verdict, referee: Referee) -> Claims:
    """What the verdict on the move after `history` says, or says by its silence."""
    move, grid, turns = verdict.move, grid_after(history), referee.sought

    def wins(move: int, turns: int = turns) -> bool:
        return referee.move_wins(history, move, turns)

    def loses(move: int, turns: int = turns) -> bool:
        return referee.can_win([*history, move], turns)

    if verdict.wins and len(verdict.line) < 2 * referee.checked:
        yield "a winning move", wins(move, len(verdict.line) // 2 + 1)
    if verdict.grade == "lost":
        yield "no win in a lost game", not any(map(wins, grid.legal()))
    else:
        yield "not already lost", not all(map(loses, grid.legal()))
    if not verdict.wins:
        yield "no win overlooked", not wins(move)
        can_win = any(map(wins, grid.legal()))
        yield "no missed win overlooked", verdict.grade == "mistake" or not can_win
    if verdict.grade == "good":
        yield "no loss overlooked", not loses(move)
    yield "no board said to be needed", "need" not in verdict.sentence
    yield from _forced_win_claims(history, verdict, referee)
    yield from _deed_claims(grid, move, verdict.finding)
    if not verdict.better:
        return
    (better,) = verdict.better
    within = min(verdict.turns or turns, referee.checked)
    # Where the cause is a long loss, a win that is just as long may be out of the review's reach.
    known = within if verdict.cause == "missed-win" else min(within, turns)
    table = {
        "missed-win": wins(better, known) and not wins(move, known),
        "allows-win": loses(move, within) and not loses(better, within),
        "gives-board": bool(_given(grid, move)) and not _given(grid, better),
        "passes-board": _takes(grid, better) and not _takes(grid, move),
        "free-move": _frees(grid, move) and not _frees(grid, better),
    }
    first = next((cause for cause, holds in table.items() if holds), None)
    yield "a better move that does not lose", not loses(better)
    if not verdict.turns or verdict.turns <= referee.checked:
        yield f"cause {verdict.cause}", first == (verdict.cause if verdict.cause in table else None)
    if does := {"misses-block": _blocks, "misses-two": _builds}.get(verdict.cause or ""):
        yield "the line missed", does(grid, better) and not does(grid, move)
    if verdict.cause == "gives-board":
        yield "the board given away", _named(verdict.finding)[0] in _given(grid, move)
    yield from _deed_claims(grid, better, verdict.instead.replace("The better move", grid.mover))
    if "no board to take" in verdict.instead:
        yield "no board given away", not _given(grid, better)
    said = re.search(r"Instead, . could (?:force a win in (\d+)|win at once)", verdict.finding)
    if said and (length := int(said[1] or 1)) <= referee.checked:
        yield "the loss after a missed win", loses(move, length)
    if said := re.search("could then (take|block|make)", verdict.finding):
        after, does = grid.after(move), {"take": _takes, "block": _blocks, "make": _builds}[said[1]]
        board = next(iter(_named(verdict.finding[said.end() :])), move % 9)
        yield "the reply", any(does(after, each) for each in after.legal() if each // 9 == board)


def _deed_claims(grid: Grid, move: int, words: str) -> Claims:
    """What the start of these words says that the move does on the board."""
    mover, rival, words = (
        grid.mover,
        grid.after(move).mover,
        words.replace(". It was closed", " closed"),
    )
    words = words.partition(".")[0]
    deeds = {"(?:took|takes)": _takes, "block(?:ed|s)": _blocks, "ma(?:de|kes) two": _builds}
    for verb, does in (*deeds.items(), ("played", lambda *_: True)):
        if said := re.match(rf"{mover} {verb}[^,]*", words):
            yield "what a move does", does(grid, move) and _named(said[0])[:1] in ([], [move // 9])
    if said := re.search(rf"sen(?:t|ds) {rival} (back )?to the ({_BOARD})", words):
        is_there = _named(said[2]) == [move % 9] and (not said[1] or move % 9 == move // 9)
        yield "the board sent to", is_there and _frees(grid, move) == ("closed" in words)
    if re.search(rf"g(?:ave|ives) {rival} a free move", words):
        yield "a free move", _frees(grid, move)


def _forced_win_claims(history: Sequence[int], verdict: Verdict, referee: Referee) -> Claims:
    """The named boards are those that the winner takes for its line, in play that is forced."""
    named = _BOARDS_FOR_LINE.search(verdict.finding)
    if verdict.wins or verdict.turns:
        yield "a forced win names its boards", bool(named)
    if not named:
        return
    play = verdict.better_line if verdict.cause == "missed-win" else verdict.line or (verdict.move,)
    end = grid_after([*history, *play])
    # The winner's first move is the first or the second of the line.
    start = len(history) + (len(play) + 1) % 2
    winner, length = grid_after([*history, *play][:start]).mover, (len(play) + 1) // 2
    yield "the boards of a forced win", _are_needed(named, grid_after(history), end, winner)
    said = re.search(r"win in (\d+) moves", verdict.finding[: named.start()])
    yield "the length of a forced win", length == (int(said[1]) if said else 1)
    if length <= referee.checked:
        moves = [*history, *play]
        yield "its line is forced", referee.move_wins(moves[:start], moves[start], length)


def summary_claims(history: Sequence[int], review: Review) -> Claims:
    """For a game that is over. What its verdict also says is left to `verdict_claims`."""
    sentence, at, line, _, boards = review.summary
    assert at is not None
    yield "summary: its move", set(re.findall(r"move (\d+)", sentence)) <= {str(at + 1)}
    verdict, at = review.verdicts[at], at + len(history) - len(review.verdicts)
    yield "summary: marks as its verdict", (line, boards) == (verdict.board_line, verdict.boards)
    before, end, move = grid_after(history[:at]), grid_after(history), history[at]
    mover, rival = before.mover, before.after(move).mover
    winner = next(
        (m for m in "XO" for row in LINE_NAMES if all(end.owners[b] == m for b in row)), ""
    )
    yield "summary: the result", (not winner) == ("a draw" in sentence)
    if "move " in sentence.replace("free move ", "") and "from there forced" not in sentence:
        yield "summary: blames no good move", verdict.grade in ("slip", "mistake")
    for name in re.findall(_LINE, sentence):
        is_won = all(end.owners[board] == winner for board in _LINES[name])
        yield "summary: the line named", is_won and line in (None, _LINES[name])
    if said := re.search(r"(.) took (\d) boards? and (.) took (\d)", sentence):
        counts = [end.owners.count(said[1]), end.owners.count(said[3])]
        yield "summary: the boards taken", counts == [int(said[2]), int(said[4])]
    if said := re.search("(.) went on to win", sentence):
        yield "summary: the winner", said[1] == winner != mover
    if winner and "at move" in sentence:
        yield from _deed_claims(before, move, sentence.partition(" at move")[0])
    if f"let {rival} take" in sentence:
        yield "summary: the board given away", _named(sentence)[0] in _given(before, move)
    missed = {"passed up a board": _takes, "missed a block": _blocks, "missed two": _builds}
    for words, does in missed.items():
        if words in sentence:
            could = any(does(before, each) for each in before.legal())
            yield f"summary: {words}", could and not does(before, move)
    if said := re.search("(.) missed a forced win", sentence):
        yield "summary: a missed win", (said[1], verdict.cause) == (mover, "missed-win")
    if "force a win" in sentence:
        yield "summary: a win allowed", verdict.cause == "allows-win"
    if "at once" in sentence:
        yield "summary: won at once", at == len(history) - 2
    if "forced the win" in sentence:
        said = re.search(r"last (\d+) moves", sentence)
        first = len(history) + 1 - 2 * int(said[1]) if said else at + (winner != mover)
        offset = len(history) - len(review.verdicts)
        yield "summary: forced", all(each.wins for each in review.verdicts[first - offset :: 2])


def _are_needed(named: re.Match[str], start: Grid, end: Grid, winner: str) -> bool:
    line = _LINES[named[2]]
    needed = [board for board in line if start.owners[board] != winner]
    is_won = all(end.owners[board] == winner for board in line)
    return is_won and needed == (_named(named[1]) if named[1] else list(line))


def _named(words: str) -> list[int]:
    return [SQUARE_NAMES.index(name) for name in re.findall(_BOARD, words)]


def _takes(grid: Grid, move: int) -> bool:
    return grid.after(move).owners[move // 9] == grid.mover


def _twos(small: str, mark: str) -> set[Line]:
    return {line for line in LINE_NAMES if sorted(small[i] for i in line) == [".", mark, mark]}


def _blocks(grid: Grid, move: int) -> bool:
    after, board = grid.after(move), move // 9
    return bool(_twos(grid.smalls[board], after.mover)) > bool(
        _twos(after.smalls[board], after.mover)
    )


def _builds(grid: Grid, move: int) -> bool:
    return any(move % 9 in line for line in _twos(grid.after(move).smalls[move // 9], grid.mover))


def _given(grid: Grid, move: int) -> set[int]:
    after = grid.after(move)
    return {reply // 9 for reply in after.legal() if _takes(after, reply)}


def _frees(grid: Grid, move: int) -> bool:
    return grid.after(move).owners[move % 9] != "." and bool(grid.after(move).legal())
