"""A search, board by board: down to the endings, and back up with their results.

path    the moves from the top board to another, which name that board
"""

from typing import Literal, NamedTuple

from game.core.lines import SQUARE_NAMES, Mark, other
from game.core.text import plural
from game.noughts.agents.search import Minimax, Perfect, expected_result
from game.noughts.rules import Position
from game.noughts.solver import analyse, best_moves
from game.noughts.thinking.tree import WIDEST, Branch, Span, aim, search
from game.noughts.thinking.walk import playing

Path = tuple[int, ...]
SearchStage = Literal[
    "start",
    "open",  # The board's moves appear beneath it.
    "end",  # The board is a finished game.
    "over",  # The board's result appears, and its branch stays shut.
    "prune",  # The rest of the board's moves are skipped.
    "carry",  # The best result beneath the board becomes its own.
    "speed",  # Perfect's first tie-break.
    "traps",  # Its second.
    "choose",
]

_RESULTS = {1: "+1, a win for X", 0: "0, a draw", -1: "−1, a win for O"}
_LABELS = {
    Span(1, 1): "X wins: +1",
    Span(0, 0): "draw: 0",
    Span(-1, -1): "O wins: −1",
    Span(0, 1): "at least 0",
    Span(-1, 0): "at most 0",
}
_BEYOND = {1: "higher", -1: "lower"}
_ROLES = {1: ("MAX", "highest"), -1: ("MIN", "lowest")}


class SearchStep(NamedTuple):
    stage: SearchStage
    path: Path = ()
    called: frozenset[Path] = frozenset()  # In a whole tree, the boards that are no longer hidden.


class TreeNode(NamedTuple):
    """One board of the tree, as it stands at some step."""

    path: Path
    position: Position
    span: Span | None  # Once it has been worked out.
    skipped: bool = False


def label(span: Span) -> str:
    return _LABELS[span]


class SearchWalk:
    """Only the open branch is in view."""

    first = SearchStep("start")

    def __init__(
        self, agent: Minimax | Perfect, position: Position, name: str, pruning: bool = False
    ) -> None:
        """Perfect never prunes, since its tie-breaks need every move's exact result."""
        self.position, self._name = position, name
        self.breaks_ties = isinstance(agent, Perfect)
        self.reverse = isinstance(agent, Minimax) and agent.reverse
        self.pruning = pruning and not self.breaks_ties
        self.top = search(position, self.reverse, WIDEST if self.pruning else None)
        self.unpruned_boards = search(position, self.reverse, None).boards
        self.moves = self.left_after("choose")

    def after(self, step: SearchStep) -> SearchStep | None:
        stage, path, _ = step
        if stage == "start":
            return SearchStep("open")
        if stage == "open":
            return self._enter((*path, self._branch(path).position.moves[0]))
        if stage == "prune":
            return SearchStep("carry", path)
        if not path:
            stages: list[SearchStage] = ["carry", "speed", "traps", "choose"]
            if stage == "choose":
                return None
            return SearchStep(stages[stages.index(stage) + 1] if self.breaks_ties else "choose")
        parent = self._branch(path[:-1])
        moves = parent.position.moves
        if (following := moves.index(path[-1]) + 1) < len(parent.children):
            return self._enter((*path[:-1], moves[following]))
        return SearchStep("prune" if following < len(moves) else "carry", path[:-1])

    def over(self, step: SearchStep) -> SearchStep | None:
        """The next step, or if that goes into a branch, the branch's result."""
        following = self.after(step)
        if following is None or following.stage not in ("open", "end"):
            return following
        path = following.path[: len(step.path) + (step.stage == "open")]
        if path and not self._branch(path).position.finished:
            return SearchStep("over", path)
        return following

    def clicked(self, step: SearchStep, node: TreeNode) -> SearchStep:
        """The step that shows a board's branch: worked out if it has been, and else about to be."""
        parent = self._branch(node.path[:-1])
        if node.path and node.path[-1] not in parent.position.moves[: len(parent.children)]:
            return SearchStep("prune", node.path[:-1])
        if node.position.finished:
            return SearchStep("end", node.path)
        return SearchStep("carry" if node.span else "open", node.path)

    def rows(self, step: SearchStep) -> list[list[TreeNode]]:
        """The top board, then the moves from each board on the way to the step's own."""
        stage, path, _ = step
        settled = stage not in ("start", "open", "prune")
        rows = [[TreeNode((), self.position, self.top.span if settled and not path else None)]]
        for depth in range(len(path) + (stage not in ("start", "end", "over"))):
            branch = self._branch(above := path[:depth])
            moves, tried = branch.position.moves, len(branch.children)
            if depth < len(path):
                known = moves.index(path[depth]) + (settled and depth == len(path) - 1)
            else:
                known = 0 if stage == "open" else len(moves)
            rows.append(
                [
                    TreeNode(
                        (*above, square),
                        branch.position.play(square),
                        branch.children[place].span if place < min(known, tried) else None,
                        skipped=tried <= place < known,
                    )
                    for place, square in enumerate(moves)
                ]
            )
        return rows

    def role(self, mark: Mark) -> tuple[str, str]:
        """MAX or MIN, and which result it takes."""
        return _ROLES[aim(mark, self.reverse)]

    def best_below(self, path: Path) -> tuple[int, ...]:
        """The moves that give this board its result, if it has one. Pruning keeps the first."""
        branch = self._branch(path)
        if not branch.span.exact:
            return ()
        wanted = aim(branch.position.turn, self.reverse)
        sure = {
            move: min(wanted * end for end in child.span)
            for move, child in zip(branch.position.moves, branch.children, strict=False)
        }
        best = [move for move in sure if sure[move] == max(sure.values())]
        return tuple(best[:1] if self.pruning else best)

    def left_after(self, stage: SearchStage) -> tuple[int, ...]:
        """The top board's moves that are still in the running after one of the last stages."""
        if stage == "carry" or not self.breaks_ties:
            return self.best_below(())
        left = best_moves(self.position)
        if stage == "speed":
            return left
        expected = {square: expected_result(self.position.play(square)) for square in left}
        return tuple(square for square in left if expected[square] == max(expected.values()))

    def tie_break(self, stage: SearchStage) -> dict[int, str]:
        """What a tie-break compares, in a word or two, for each move that comes to it."""
        if stage == "speed":
            values = analyse(self.position)
            return {move: plural(values[move].plies, "move") for move in self.left_after("carry")}
        return {
            move: f"{100 * float(expected_result(self.position.play(move))):+.1f}".replace("-", "−")
            for move in (self.left_after("speed") if stage == "traps" else ())
        }

    def boards_seen(self, step: SearchStep) -> int:
        """How many boards the search has been to by this step."""
        stage, path, _ = step
        seen = 1 if stage in ("start", "open") else self._branch(path).boards
        for depth, square in enumerate(path):
            branch = self._branch(path[:depth])
            earlier = branch.children[: branch.position.moves.index(square)]
            seen += 1 + sum(child.boards for child in earlier)
        return seen

    def sentence(self, step: SearchStep) -> str:
        stage, path, _ = step
        branch, name = self._branch(path), self._name
        position = branch.position
        match stage:
            case "start":
                how = "looks at every way that the game could go"
                how = "supposes that both sides want to lose" if self.reverse else how
                return (
                    f"{name} is playing {position.turn}, and {how}.\n"
                    "A win for X counts +1, a draw counts 0, and a win for O counts −1."
                )
            case "open":
                return self._opening(path)
            case "end":
                return self._ending(path)
            case "over":
                below = plural(branch.boards - 1, "board")
                return (
                    f"{other(position.turn)} tries {SQUARE_NAMES[path[-1]]}: the same search, "
                    f"through the {below} below, finds {_finding(branch.span)}."
                )
            case "prune":
                return self._pruning(branch)
            case "carry":
                return self._carrying(path)
            case "speed":
                return self._speed()
            case "traps":
                if len(self.left_after("speed")) == 1:
                    return "Tie-break 2 would pick the best trap, but only one move is left."
                return (
                    "Tie-break 2 picks the best trap: the most wins minus losses, in 100 games "
                    "against someone who plays at random."
                )
        if self.breaks_ties:
            return f"So {name} {playing(self.moves)}."
        why = "Only one move has that result"
        if self.pruning:
            why = "With pruning, it keeps the first move that had that result"
        elif len(self.moves) > 1:
            why = f"{len(self.moves)} moves have that result"
        return f"{why}, so {name} {playing(self.moves)}."

    def _branch(self, path: Path) -> Branch:
        branch = self.top
        for square in path:
            branch = branch.children[branch.position.moves.index(square)]
        return branch

    def _enter(self, path: Path) -> SearchStep:
        """The first step at a board. A last free square is played without a step to list it."""
        moves = self._branch(path).position.moves
        return SearchStep("open", path) if len(moves) > 1 else SearchStep("end", path + moves)

    def _opening(self, path: Path) -> str:
        position = self._branch(path).position
        count, turn = len(position.moves), position.turn
        if not path:
            return f"{turn} has {plural(count, 'free square')}, and tries each in turn."
        return (
            f"{other(turn)} tries {SQUARE_NAMES[path[-1]]}: the game is not over, so look at "
            f"{turn}'s {plural(count, 'possible reply', 'possible replies')}."
        )

    def _ending(self, path: Path) -> str:
        branch = self._branch(path)
        position = branch.position
        moves = f"{other(position.turn)} tries {SQUARE_NAMES[path[-1]]}"
        if len(path) > 1 and position.marks == 9:
            moves = f"{position.turn} tries {SQUARE_NAMES[path[-2]]}, and X takes the last square"
        if position.winner:
            return f"{moves}: that makes three in a row, so it counts {_finding(branch.span)}."
        return f"{moves}: the board is full with no three in a row, so it counts {_RESULTS[0]}."

    def _carrying(self, path: Path) -> str:
        branch = self._branch(path)
        turn, span = branch.position.turn, branch.span
        if len(branch.position.moves) == 1:
            return f"{turn} had only that move, so its result goes up: {_RESULTS[span.low]}."
        if not span.exact:
            return (
                "Some boards below were skipped, so the search knows only that this one is "
                f"{_finding(span)}. That is all it needs."
            )
        role, best = self.role(turn)
        return f"{turn} is {role}, so it takes the {best} result below: {_RESULTS[span.low]}."

    def _pruning(self, branch: Branch) -> str:
        """The side to move has found its best result, or a draw that is no news further up."""
        turn, found = branch.position.turn, branch.children[-1].span
        wanted, rest = aim(turn, self.reverse), len(branch.position.moves) - len(branch.children)
        skipped = "move is" if rest == 1 else f"{rest} moves are"
        if found == (wanted, wanted):
            why = f"{turn} has found {_RESULTS[wanted]}. No result is {_BEYOND[wanted]}"
        else:
            why = (
                f"{turn} can make this board {label(Span(*sorted((0, wanted))))}, and "
                f"{other(turn)} is already sure of 0 from an earlier move. {other(turn)} has "
                "nothing to gain by coming this way"
            )
        return f"{why}, so {turn}'s other {skipped} skipped."

    def _speed(self) -> str:
        if len(self.left_after("carry")) == 1:
            return "Tie-break 1 would pick the fastest win or slowest loss, but there is no tie."
        return {
            1: "Tie-break 1: of the moves that win, it keeps those that end the game soonest.",
            0: "Tie-break 1 picks the fastest win or slowest loss, but draws all take as long.",
            -1: "Tie-break 1: every move loses, so it keeps those that hold out longest.",
        }[self.top.span.low * aim(self.position.turn, self.reverse)]


def _finding(span: Span) -> str:
    return _RESULTS[span.low] if span.exact else label(span)
