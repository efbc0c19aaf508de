"""A search of a tree so small that all of it stays in view, with its results hidden at first."""

from collections.abc import Iterable
from functools import cached_property

from game.noughts.agents.search import Minimax, Perfect
from game.noughts.rules import Position
from game.noughts.thinking.search import Path, SearchStep, SearchWalk, TreeNode
from game.noughts.thinking.tree import search

# Such a tree has at most four rows and six endings. The next size up, 24, has five and fourteen.
MOST_BOARDS = 20


def search_walk(
    agent: Minimax | Perfect, position: Position, name: str, pruning: bool = False
) -> SearchWalk:
    is_small = search(position, False, None).boards <= MOST_BOARDS
    return (WholeTreeWalk if is_small else SearchWalk)(agent, position, name, pruning)


class WholeTreeWalk(SearchWalk):
    """A step shows the first result that is still hidden, and a click shows any other."""

    def after(self, step: SearchStep) -> SearchStep | None:
        for call, shown in self._calls.items():
            if not shown <= step.called:
                return self._calling(step, [call])
        following = super().after(SearchStep("carry") if step.path else step)
        return following and following._replace(called=step.called)

    def over(self, step: SearchStep) -> SearchStep | None:
        """The result of the move from the top board that the next step lies under."""
        following = self.after(step)
        if following and following.path:
            return self._reaching(step, following.path[:1])
        return following

    def clicked(self, step: SearchStep, node: TreeNode) -> SearchStep:
        return self._reaching(step, node.path)

    def rows(self, step: SearchStep) -> list[list[TreeNode]]:
        rows: dict[int, list[TreeNode]] = {}
        for path, position in self._boards.items():
            node = TreeNode(path, position, None, path in step.called and path in self._skipped)
            if path in step.called and not node.skipped:
                node = node._replace(span=self._branch(path).span)
            rows.setdefault(len(path), []).append(node)
        return list(rows.values())

    def boards_seen(self, step: SearchStep) -> int:
        reached = step.called - self._skipped
        return len({(), *(path[: end + 1] for path in reached for end in range(len(path)))})

    def _reaching(self, step: SearchStep, path: Path) -> SearchStep:
        """Show a board's result, and those that it rests on: with pruning, all earlier ones."""
        calls = list(self._calls)
        last = next(place for place, call in enumerate(calls) if path in self._calls[call])
        needed = (c for c in calls[: last + 1] if self.pruning or c.path[: len(path)] == path)
        return self._calling(step, needed)

    def _calling(self, step: SearchStep, calls: Iterable[SearchStep]) -> SearchStep:
        for call in calls:
            step = call._replace(called=step.called | self._calls[call])
        return step

    @cached_property
    def _boards(self) -> dict[Path, Position]:
        """The whole tree, a row at a time."""
        boards: list[tuple[Path, Position]] = [((), self.position)]
        for path, position in boards:  # It grows as it is read.
            boards += (((*path, move), position.play(move)) for move in position.moves)
        return dict(boards)

    @cached_property
    def _calls(self) -> dict[SearchStep, frozenset[Path]]:
        """The search's steps that settle boards, in order, each with those that it settles."""
        calls: dict[SearchStep, frozenset[Path]] = {}
        step: SearchStep | None = self.first
        while step:
            stage, here, _ = step
            if stage in ("end", "carry"):
                calls[step] = frozenset([here])
            elif stage == "prune":
                branch = self._branch(here)
                cut = {(*here, move) for move in branch.position.moves[len(branch.children) :]}
                calls[step] = frozenset(p for p in self._boards if p[: len(here) + 1] in cut)
            step = super().after(step)
        return calls

    @cached_property
    def _skipped(self) -> set[Path]:
        return {p for call, paths in self._calls.items() if call.stage == "prune" for p in paths}
