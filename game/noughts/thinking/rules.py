"""A list of rules, tried from the top."""

from typing import Literal, NamedTuple

from game.core.lines import other
from game.core.phrases import name_squares
from game.noughts.agents import rulebook
from game.noughts.agents.rulebook import Named, Rule, Rulebook
from game.noughts.rules import Position
from game.noughts.thinking.walk import playing


class RuleWords(NamedTuple):
    """In the last three, {me} is the side to move and {you} the other."""

    title: str
    order: str
    applies: str
    fails: str


_WORDS: dict[Rule, RuleWords] = {
    rulebook.win: RuleWords(
        "Win",
        "Make three in a row.",
        "{me} can make three in a row",
        "{me} cannot make three in a row yet",
    ),
    rulebook.block: RuleWords(
        "Block",
        "Stop {you} from making three in a row.",
        "{you} has two in a line, and would win with the third",
        "{you} is not about to win, so there is nothing to block",
    ),
    rulebook.fork: RuleWords(
        "Fork",
        "Make two ways to win at once.",
        "{me} can make two ways to win, and {you} can block only one",
        "no square gives {me} two ways to win at once",
    ),
    rulebook.block_fork: RuleWords(
        "Block a fork",
        "Force {you} to block, or take its fork square.",
        "{you} could fork at {forks}, so {me} {remedy}",
        "{you} has no fork to make",
    ),
    rulebook.centre: RuleWords(
        "Centre", "Take the centre.", "the centre is free", "the centre is taken"
    ),
    rulebook.opposite_corner: RuleWords(
        "Opposite corner",
        "Take the corner across from an {you}.",
        "{you} has a corner, and the one across from it is free",
        "there is no free corner across from an {you}",
    ),
    rulebook.corner: RuleWords(
        "Corner", "Take any corner.", "there is a free corner", "all four corners are taken"
    ),
    rulebook.side: RuleWords(
        "Side", "Take any side.", "there is a free side", "all four sides are taken"
    ),
    rulebook.build: RuleWords(
        "Build",
        "Make two in a line that has no {you}.",
        "{me} can add a second mark to a line that has no {you}",
        "no line has one {me} and two free squares",
    ),
    rulebook.start_line: RuleWords(
        "Start a line", "Play in an empty line.", "there is an empty line", "no line is empty"
    ),
    rulebook.anywhere: RuleWords(
        "Any square", "Take any free square.", "any free square will do", "no square is free"
    ),
}


class RuleStep(NamedTuple):
    stage: Literal["start", "fails", "applies", "choose"]
    tried: int  # How many rules have been tried, from the top.


class RuleWalk:
    first = RuleStep("start", 0)

    def __init__(self, agent: Rulebook, position: Position, name: str) -> None:
        self.position, self._name = position, name
        found = ((number, rule(position)) for number, rule in enumerate(agent.rules, 1))
        self.number, named = next((number, named) for number, named in found if named)
        self.named: Named = named  # By the first rule that applies, whose number that is.
        self.moves = tuple(sorted(named))
        self.forks = position.fork_squares(other(position.turn))
        forces = any(reason.kind == "force" for reason in named.values())
        blanks = {
            "me": position.turn,
            "you": other(position.turn),
            "forks": name_squares(self.forks, "or") if self.forks else "",
            "remedy": "keeps it busy blocking" if forces else "gets there first",
        }
        self.rules = [
            RuleWords(*(text.format(**blanks) for text in _WORDS[rule])) for rule in agent.rules
        ]

    def after(self, step: RuleStep) -> RuleStep | None:
        if step.tried < self.number:
            return RuleStep("fails" if step.tried + 1 < self.number else "applies", step.tried + 1)
        return RuleStep("choose", step.tried) if step.stage == "applies" else None

    def sentence(self, step: RuleStep) -> str:
        name, words = self._name, self.rules[step.tried - 1]
        return {
            "start": (
                f"{name} is playing {self.position.turn}: it tries its rules from the top, and "
                "obeys the first that applies."
            ),
            "fails": f"Rule {step.tried} does not apply: {words.fails}.",
            "applies": f"Rule {step.tried} applies: {words.applies}.",
            "choose": f"{name} reads no further, and {playing(self.moves)}.",
        }[step.stage]
