"""Plain causes: what a move does on the board that a better move does not, or the reverse."""

from collections.abc import Sequence
from functools import reduce

from game.core.lines import SQUARES, Mark, other
from game.core.verdicts import Verdict
from game.core.voice import Voice, capital, pronoun
from game.ultimate.move_effects import MoveEffects, did, does, effects_of, name_board, sent
from game.ultimate.rules import UltimatePosition
from game.ultimate.winning_boards import name_boards


def merits(effects: MoveEffects, rival: str) -> dict[str, str]:
    """What is good about a move, by the cause that a move without it has, weightiest first."""
    all_merits = (
        ("gives-board", not effects.gives, f"leaves {rival} no board to take"),
        ("passes-board", effects.takes, f"takes {effects.board}"),
        ("free-move", not effects.frees, f"gives {rival} no free move"),
        ("misses-block", effects.blocks, f"blocks a line in {effects.board}"),
        ("misses-two", effects.builds, f"makes two in a row in {effects.board}"),
    )
    return {cause: words for cause, holds, words in all_merits if holds}


def lacks(effects: MoveEffects, cause: str) -> bool:
    """Whether a move has this plain cause, beside one that has the merit."""
    # Taking a board does more than any block or two in a row.
    is_outdone = bool(effects.takes) and cause in ("misses-block", "misses-two")
    return cause not in merits(effects, "") and not is_outdone


def plain_cause(played: MoveEffects, better: MoveEffects) -> str | None:
    """The first merit that the better move has and the move played lacks."""
    return next((cause for cause in merits(better, "") if lacks(played, cause)), None)


def better_move_does(better: MoveEffects, voice: Voice) -> str:
    if better.after.finished:
        return f"The better move {'wins' if better.after.winner else 'draws'} the game."
    where = sent(better, voice.rival, now=True)
    if not better.gives:
        where += ", with no board to take"
    return f"The better move {f'{deed}, and ' if (deed := does(better)) else ''}{where}."


def with_cause(verdict: Verdict, position: UltimatePosition, voice: Voice) -> Verdict:
    """The verdict with its plain cause in words, or else with what follows each move."""
    played, better = effects_of(position, verdict.move), effects_of(position, verdict.better[0])
    verdict = verdict._replace(instead=better_move_does(better, voice))
    cause = plain_cause(played, better)
    if cause is None:
        return _with_what_follows(verdict, position, voice)
    mover, rival, verdict = capital(voice.mover), voice.rival, verdict._replace(cause=cause)
    if cause == "gives-board":
        is_expected = verdict.line[1] in played.gives
        reply = verdict.line[1] if is_expected else next(iter(played.gives))
        it, board = pronoun(rival), name_board(reply // 9)
        finding = f"{mover} sent {rival} to {board}, where {it} could take the board at once."
        if played.frees:
            finding = f"{mover} gave {rival} a free move, so {it} could take {board} at once."
        return verdict._replace(
            title="This gave away a board",
            finding=finding,
            line=(played.move, reply),
            reply=reply,
            threat=played.gives[reply],
            boards=(reply // 9,),
        )
    if cause == "free-move":
        closed = name_board(played.move % 9)
        finding = (
            f"{mover} sent {rival} to {closed}. It was closed, so {rival} could play anywhere."
        )
        return verdict._replace(
            title="This gave a free move", finding=finding, boards=(played.move % 9,)
        )
    title, chance, lines = {
        "passes-board": ("This passed up a board", "taken", better.takes),
        "misses-block": ("This missed a block", "blocked a line in", better.blocks),
        "misses-two": ("This missed two in a row", "made two in a row in", better.builds),
    }[cause]
    finding = f"{mover} could have {chance} {better.board}."
    return verdict._replace(title=title, finding=finding, chance=lines, boards=(better.move // 9,))


def _with_what_follows(verdict: Verdict, position: UltimatePosition, voice: Voice) -> Verdict:
    """For want of a plain cause: the boards that change hands after one move and not the other,
    or else what the likeliest reply does."""

    def gained(mark: Mark, line: Sequence[int], rather_than: Sequence[int]) -> tuple[int, ...]:
        has, had = (
            reduce(UltimatePosition.play, it, position).boards for it in (line, rather_than)
        )
        return tuple(board for board in SQUARES if has[board] == mark != had[board])

    played = effects_of(position, verdict.move)
    if played.after.finished:
        return verdict
    lost = gained(other(voice.mark), verdict.line, verdict.better_line)
    won = gained(voice.mark, verdict.better_line, verdict.line)
    won = tuple(
        board for board in won if position.play(verdict.better[0]).boards[board] != voice.mark
    )
    finding = f"{capital(voice.mover)} {did(played)}, and {sent(played, voice.rival)}."
    reply = effects_of(played.after, verdict.line[1])
    if played.gives:
        lost = ((reply.move if reply.takes else next(iter(played.gives))) // 9,)
    if lost:
        boards = "that board" if lost == (played.after.target,) else name_boards(lost)
        could, might = f"{capital(voice.rival)} could then", f"That put {voice.rival} on course to"
        finding += f" {could if played.gives else might} take {boards}."
    elif reply.blocks or reply.builds:
        deed = f"block {voice.movers} two" if reply.blocks else "make two in a row"
        where = f"in {reply.board}" if played.frees else "there"
        finding += f" {capital(voice.rival)} could then {deed} {where}."
    instead = verdict.instead
    if won:
        instead += f" That puts {voice.mover} on course to take {name_boards(won)}."
    return verdict._replace(finding=finding, instead=instead, boards=lost)


def what_it_cost(position: UltimatePosition, move: int, cause: str, rival: str = "you") -> str:
    """For a move that has this cause: words to follow "It played here, and"."""
    effects = effects_of(position, move)
    if cause == "gives-board":
        return f"let {rival} take {name_board(next(iter(effects.gives)) // 9)}"
    return {
        "missed-win": "missed a forced win",
        "allows-win": f"let {rival} force a win",
        "passes-board": "passed up a board",
        "free-move": f"gave {rival} a free move",
        "misses-block": "missed a block",
        "misses-two": "missed two in a row",
    }[cause]
