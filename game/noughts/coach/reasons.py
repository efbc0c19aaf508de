"""An opponent's reason for a move, as a sentence in its own voice, and what it would play."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from game.core.agent import BOT_REASONS, Agent, Choice, Reason, chances
from game.core.lines import SQUARE_NAMES, Line
from game.core.phrases import format_score, name_lines, name_squares
from game.core.results import Result, Value
from game.core.text import plural
from game.noughts.rules import Position

_MOST_NAMED = 5


class Explanation(NamedTuple):
    title: str
    sentence: str
    squares: tuple[int, ...] = ()
    lines: tuple[Line, ...] = ()
    scores: tuple[tuple[int, float], ...] = ()


# Title and sentence for each kind of reason that needs only names filled in.
_RULES = {
    "win": ("Win", "I completed {lines}."),
    "block": ("Block", "You had two in {lines}, so I blocked."),
    "build": ("Build", "Nothing to win or block, so I made two in {lines}."),
    "start": ("Start a line", "I had no line to build on, so I started on an empty one."),
    "anywhere": ("Any square", "No line is left for me, so any free square would do."),
    "fork": ("Fork", "I made two in {lines} at once. You can only block one."),
    "force": ("Block a fork", "You could fork at {squares}. I made you answer {lines} instead."),
    "take fork": ("Block a fork", "You could fork here, on {lines}. I took the square."),
    "centre": ("Centre", "No wins, blocks or forks to see, so I took the centre."),
    "opposite": ("Opposite corner", "I took the corner opposite yours at {squares}."),
    "corner": ("Corner", "The centre was gone, so I took a free corner."),
    "side": ("Side", "Only sides were left, so I took one."),
    "random": ("A guess", "I picked a free square at random."),
    **BOT_REASONS,
    "unstated": ("No comment", "This player does not say why."),
}


def explain(before: Position, choice: Choice) -> Explanation:
    """Why `choice` was played in the position `before`."""
    reason = choice.reason
    # A reason from a save that was edited by hand may lack its figures.
    has_figures = choice.square in dict(reason.scores) if reason.kind == "net" else reason.value
    if reason.kind in _SEARCHES and has_figures:
        return _SEARCHES[reason.kind](before, choice)
    title, template = _RULES.get(reason.kind, _RULES["unstated"])
    sentence = template.format(
        lines=name_lines(reason.lines) if reason.lines else "",
        squares=name_squares(reason.squares, "or") if reason.squares else "",
    )
    if reason.slipped:
        title, sentence = "Slipped", f"My wires crossed. {sentence}"
    elif reason.slipped is not None:
        title, sentence = "Played well", f"Hard's rule {reason.rule}: {sentence}"
    elif reason.rule:
        title = f"Rule {reason.rule} · {title}"
    return Explanation(title, sentence, reason.squares, reason.lines)


def is_spoiler(before: Position, reason: Reason) -> bool:
    """Whether to hide this reason from someone who is playing for a star, as it could help them.

    This must not depend on whether there is a threat, or the silence would give it away. So
    only what the player already knows is told: a guess, a block, or an opening rule.
    """
    if reason.kind in ("random", "win", "block", *BOT_REASONS):
        return False
    return reason.rule is None or before.marks > 1


def _value(reason: Reason) -> Value:
    assert reason.value is not None
    return reason.value


def _minimax(before: Position, choice: Choice) -> Explanation:
    value, equals = _value(choice.reason), choice.reason.squares
    if before.play(choice.square).winner:
        title, knowledge = "A win", "That completes my line."
    elif value.result == Result.WIN:
        title = "A sure win"
        knowledge = f"I can force a win in {plural(value.winner_moves - 1, 'more move')}."
    elif value.result == Result.DRAW:
        title, knowledge = "A draw", "If we both play well, this ends in a draw."
    else:
        title, knowledge = "A lost game", f"You can win in {plural(value.winner_moves, 'move')}."
    others = f"I picked among {len(equals)} moves with that result."
    if len(equals) == 1:
        others = "Any other move was worse." if len(before.moves) > 1 else "It was the only move."
    return Explanation(title, f"{knowledge} {others}", equals)


def _loser(_before: Position, choice: Choice) -> Explanation:
    title, sentence = {
        Result.WIN: ("All yours", "After this move, I can make you complete a line."),
        Result.DRAW: ("After you", "I want you to win. With care, you can still avoid it."),
        Result.LOSS: ("Oh no", "I want you to win, but I can't avoid a line if you insist."),
    }[_value(choice.reason).result]
    return Explanation(title, sentence, choice.reason.squares)


def _perfect(before: Position, choice: Choice) -> Explanation:
    value, losing = _value(choice.reason), choice.reason.squares
    after = before.play(choice.square)
    if after.winner:
        lines = after.winning_lines
        return Explanation("A win", f"I completed {name_lines(lines)}.", lines=lines)
    if value.result == Result.WIN:
        moves = plural(value.winner_moves - 1, "more move")
        return Explanation("No escape", f"Every reply loses. I win in {moves} at most.", losing)
    if value.result == Result.LOSS:
        moves = plural(value.winner_moves, "move")
        return Explanation("Holding on", f"You can win in {moves}. No move lasts longer.")
    if not losing:
        return Explanation("A draw", "This keeps the draw. No reply of yours loses.")
    verb = "loses" if len(losing) == 1 else "lose"
    return Explanation(
        "A trap", f"{len(losing)} of your {len(after.moves)} replies {verb}.", losing
    )


def _net(_before: Position, choice: Choice) -> Explanation:
    scores, tied = dict(choice.reason.scores), choice.reason.squares
    top = format_score(scores[choice.square])
    if len(tied) > 1:
        sentence = f"{len(tied)} moves tied for my top score, {top}. I picked one at random."
    else:
        sentence = f"I scored each free square, and {SQUARE_NAMES[choice.square]} won with {top}."
    return Explanation("Top score", sentence, tied, scores=choice.reason.scores)


_SEARCHES: dict[str, Callable[[Position, Choice], Explanation]] = {
    "minimax": _minimax,
    "loser": _loser,
    "perfect": _perfect,
    "net": _net,
}


class Intention(NamedTuple):
    chances: dict[int, Fraction]  # By square.
    squares: str  # The likeliest of them, in words.
    why: str


def intention(agent: Agent, position: Position) -> Intention:
    """Ask an agent about an unfinished position, without drawing a move."""
    odds = chances(agent, position)
    likeliest = [square for square, chance in odds.items() if chance == max(odds.values())]
    squares = name_squares(likeliest, "or")
    if len(likeliest) == len(position.moves) > 1:
        squares = "any free square"
    elif len(likeliest) > _MOST_NAMED:
        squares = f"anything but {name_squares(sorted({*position.moves} - {*likeliest}), 'or')}"
    if len(likeliest) < len(odds):
        squares = f"mostly {squares}"
    typical = max(
        agent.choices(position), key=lambda choice: (not choice.reason.slipped, choice.chance)
    )
    why = explain(position, typical).sentence
    if len(odds) > 1 and typical.reason.kind != "random":
        why = f"After playing {SQUARE_NAMES[typical.square]}: “{why}”"
    return Intention(odds, squares, why)
