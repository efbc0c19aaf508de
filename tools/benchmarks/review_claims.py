"""What a review of Ultimate claims, read from its verdicts and its words, and whether
`tools/brute_force.py` agrees. Proofs longer than `turns` are checked only that far."""

import re
from collections.abc import Iterator, Sequence

from game.core.lines import LINE_NAMES, SQUARE_NAMES, Line
from game.core.verdicts import Review, Verdict
from tools import brute_force
from tools.brute_force import Grid, grid_after

Claims = Iterator[tuple[str, bool]]
_BOARD = "|".join(SQUARE_NAMES)
_LINES = {name: line for line, name in LINE_NAMES.items()}
_LINE = "|".join(_LINES)
_BOARDS_FOR_LINE = re.compile(
    rf"the (?:three boards of|((?:{_BOARD})(?: and (?:{_BOARD}))?) boards?, for) the ({_LINE})"
)


def review_claims(history: Sequence[int], review: Review, turns: int) -> Claims:
    """For a review that names X and O, of the last moves of `history`."""
    first = len(history) - len(review.verdicts)
    for index, verdict in enumerate(review.verdicts, first):
        for claim, holds in verdict_claims(history[:index], verdict, turns):
            yield (claim if holds else f"{claim}, at move {index + 1}"), holds
    yield from summary_claims(history, review, turns)


def verdict_claims(history: Sequence[int], verdict: Verdict, turns: int) -> Claims:
    """What the verdict on the move after `history` says, or says by its silence."""
    move, grid = verdict.move, grid_after(history)

    def wins(move: int, turns: int = turns) -> bool:
        return brute_force.move_wins(history, move, turns)

    def loses(move: int, turns: int = turns) -> bool:
        return brute_force.can_win([*history, move], turns)

    if verdict.wins and len(verdict.line) < 2 * turns:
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
    yield from _forced_win_claims(history, verdict, turns)
    if not verdict.better:
        return
    (better,) = verdict.better
    within = min(verdict.turns or turns, turns)
    table = {
        "missed-win": wins(better, within) and not wins(move, within),
        "allows-win": loses(move, within) and not loses(better, within),
        "gives-board": bool(_given(grid, move)) and not _given(grid, better),
        "passes-board": _takes(grid, better) and not _takes(grid, move),
        "free-move": _frees(grid, move) and not _frees(grid, better),
    }
    first = next((cause for cause, holds in table.items() if holds), None)
    yield "a better move that does not lose", not loses(better)
    if not verdict.turns or verdict.turns <= turns:
        yield f"cause {verdict.cause}", first == (verdict.cause if verdict.cause in table else None)
    if does := {"misses-block": _blocks, "misses-two": _builds}.get(verdict.cause or ""):
        yield "the line missed", does(grid, better) and not does(grid, move)
    if verdict.cause == "gives-board":
        yield "the board given away", _named(verdict.finding)[0] in _given(grid, move)
    for board in re.findall(rf"better move takes the ({_BOARD})", verdict.instead):
        yield "the board taken", _takes(grid, better) and SQUARE_NAMES[better // 9] == board
    for board in re.findall(rf"sends \w+ (?:back )?to the ({_BOARD})", verdict.instead):
        yield "the board sent to", not _frees(grid, better) and SQUARE_NAMES[better % 9] == board
    if "no board to take" in verdict.instead:
        yield "no board given away", not _given(grid, better)


def _forced_win_claims(history: Sequence[int], verdict: Verdict, turns: int) -> Claims:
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
    if length <= turns:
        moves = [*history, *play]
        yield "its line is forced", brute_force.move_wins(moves[:start], moves[start], length)


def summary_claims(history: Sequence[int], review: Review, turns: int) -> Claims:
    """For a game that was won."""
    sentence, at, line = review.summary.sentence, review.summary.at, review.summary.line
    assert at is not None
    yield "summary: its move", set(re.findall(r"move (\d+)", sentence)) <= {str(at + 1)}
    verdict, at = review.verdicts[at], at + len(history) - len(review.verdicts)
    before, after, end = (grid_after(history[:count]) for count in (at, at + 1, len(history)))
    move, winner = history[at], "XO"[(len(history) - 1) % 2]
    yield "summary: the line drawn", bool(line) and all(end.owners[b] == winner for b in line or ())
    for name in re.findall(_LINE, sentence):
        yield "summary: the line named", _LINES[name] == line
    if named := _BOARDS_FOR_LINE.search(sentence):
        yield "summary: the boards taken", _are_needed(named, before, end, winner)
    if "needed only" in sentence:
        lacking = [board for board in line or () if after.owners[board] != winner]
        yield "summary: the board needed", lacking == _named(sentence)
        if "sent it there" in sentence:
            yield "summary: sent there", not _frees(before, move) and [move % 9] == lacking
    if "free move" in sentence:
        yield "summary: a free move", _frees(before, move)
    if f"let {winner} take" in sentence:
        yield "summary: the board given away", _named(sentence)[0] in _given(before, move)
    if "passed up a board" in sentence:
        could = any(_takes(before, each) for each in before.legal())
        yield "summary: a board passed up", could and not _takes(before, move)
    for words, does in (("missed a block", _blocks), ("missed two in a row", _builds)):
        if words in sentence:
            could = any(does(before, each) for each in before.legal())
            yield f"summary: {words}", could and not does(before, move)
    if "missed a forced win" in sentence and (within := verdict.turns or 0) <= turns:
        winning = brute_force.moves_that_win(history[:at], within)
        yield "summary: a missed win", bool(winning) and move not in winning
    if "force a win" in sentence and (within := len(verdict.line) // 2) <= turns:
        yield "summary: a forced win", brute_force.can_win(history[: at + 1], within)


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
