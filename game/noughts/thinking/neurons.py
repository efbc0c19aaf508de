"""A net's choice: one neuron's sum, then a whole layer's, then the score of every square.

vote    what a neuron of the last hidden layer adds to the score when it fires
"""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.lines import SQUARE_NAMES, other
from game.noughts.agents.neural import NetAgent, top_scoring
from game.noughts.rules import Position
from game.noughts.thinking.sums import WholeNet, whole
from game.noughts.thinking.walk import playing

NeuronStage = Literal[
    "start",
    "try",  # A square.
    "weigh",  # One neuron's weights are laid over the board.
    "add",
    "compare",  # With its threshold.
    "contrast",  # Another neuron, which comes out the other way.
    "layer",  # All of the layer's neurons do the same.
    "score",
    "choose",
]
_IN_TURN: dict[NeuronStage, NeuronStage] = {"start": "try", "try": "weigh", "weigh": "add"}


class NeuronStep(NamedTuple):
    stage: NeuronStage
    square: int
    layer: int  # Of the neuron on show. The first hidden layer is 1.
    neuron: int
    scored: frozenset[int] = frozenset()  # The squares whose scores are known.


class NeuronWalk:
    def __init__(self, agent: NetAgent, position: Position) -> None:
        self.position, self.net = position, agent.net
        self.numbers = numbers = WholeNet(agent.net)
        thoughts = {square: self.net.think(position.play(square)) for square in position.moves}
        # By square, and then by layer: (neurons,)
        self.fired: dict[int, list[NDArray[np.bool_]]] = {
            square: thought.fired for square, thought in thoughts.items()
        }
        self.scores = {
            square: numbers.total(fired, numbers.last, 0) for square, fired in self.fired.items()
        }
        top = top_scoring({square: thought.output for square, thought in thoughts.items()})
        self.moves = tuple(choice.square for choice in top)
        square = position.moves[0]
        self.first = NeuronStep("start", square, 1, self._example(square, 1, fires=True))

    @property
    def reads_the_board(self) -> bool:
        """Whether an input is on just when its mark is there. An imported net's may be stuck."""
        thresholds = self.net.thresholds[0]
        return bool(((thresholds > 0) & (thresholds <= 1)).all())

    def after(self, step: NeuronStep) -> NeuronStep | None:
        stage, square, layer, _, scored = step
        if stage in _IN_TURN:
            return step._replace(stage=_IN_TURN[stage])
        if stage == "add" and layer < self.numbers.last:
            return step._replace(stage="compare")
        if stage == "compare" and layer == 1 and not scored:
            unlike = self._example(square, layer, fires=not self.fires(step))
            if self.fired[square][layer][unlike] != self.fires(step):
                return step._replace(stage="contrast", neuron=unlike)
        if stage in ("compare", "contrast"):
            return step._replace(stage="layer")
        if stage == "layer" and layer + 1 < self.numbers.last:
            example = self._example(square, layer + 1, fires=True)
            return step._replace(stage="weigh", layer=layer + 1, neuron=example)
        if stage in ("add", "layer"):
            return self._scoring(step, square)
        if waiting := [move for move in self.position.moves if move not in scored]:
            return self._scoring(step, waiting[0])
        return None if stage == "choose" else step._replace(stage="choose", square=self.moves[0])

    def at_neuron(self, step: NeuronStep, layer: int, neuron: int) -> NeuronStep:
        """The same square, with another neuron: as far into its sum as this step has got."""
        stage: NeuronStage = "weigh" if step.stage in ("start", "try", "weigh") else "compare"
        return step._replace(stage=stage, layer=layer, neuron=neuron)

    def at_square(self, step: NeuronStep, square: int) -> NeuronStep:
        if step.stage in ("score", "choose"):
            return self._scoring(step, square)
        stages: dict[NeuronStage, NeuronStage] = {"start": "try", "contrast": "compare"}
        return step._replace(stage=stages.get(step.stage, step.stage), square=square)

    def layers_done(self, step: NeuronStep) -> int:
        """How many hidden layers have been worked out for the step's square."""
        if step.square in step.scored:
            return self.numbers.last - 1
        return step.layer - (step.stage != "layer")

    def fires(self, step: NeuronStep) -> bool:
        return bool(self.fired[step.square][step.layer][step.neuron])

    def total(self, step: NeuronStep) -> float:
        return self.numbers.total(self.fired[step.square], step.layer, step.neuron)

    def vote(self, step: NeuronStep) -> float | None:
        """That of the step's neuron, if it is in the last hidden layer."""
        last = self.numbers.last
        return float(self.numbers.weights(last, 0)[step.neuron]) if step.layer + 1 == last else None

    def name(self, step: NeuronStep) -> str:
        if step.layer == self.numbers.last:
            return "the one neuron"
        return f"neuron {step.neuron + 1}" + f" of layer {step.layer}" * (self.numbers.last > 2)

    def sentence(self, step: NeuronStep) -> str:
        turn, square, name = self.position.turn, SQUARE_NAMES[step.square], self.name(step)
        counted = "the marks" if step.layer == 1 else "the neurons that fired"
        match step.stage:
            case "start":
                origin = "that evolution found" if self.net.provenance else "that never change"
                return (
                    f"The net is playing {turn}: it scores each free square with its neurons, "
                    f"which are little adding machines, full of numbers {origin}."
                )
            case "try":
                return f"First it imagines its {turn} at {square}, and shows that to its neurons."
            case "weigh" if step.layer > 1:
                return f"Now {name} has a weight for each neuron of the layer before."
            case "weigh":
                return (
                    f"Look at {name}: it has two numbers, called weights, for each square, one for "
                    f"an {turn} there and one for an {other(turn)}."
                )
            case "add" if step.layer == 1 and not self.reads_the_board:
                return (
                    "In this net some weights always count and some never do, whatever the marks: "
                    f"the lit ones add up to {whole(self.total(step))}."
                )
            case "add":
                return (
                    f"It adds up only the weights of {counted}, and gets {whole(self.total(step))}."
                )
            case "compare" | "contrast":
                return self._comparing(step)
            case "layer":
                fired = self.fired[step.square][step.layer]
                which = f" of layer {step.layer}" * (self.numbers.last > 2)
                return (
                    f"Every neuron{which} does the same, with its own weights and threshold, and "
                    f"{fired.sum():,} of the {len(fired):,} fire{'s' * int(fired.sum() == 1)}."
                )
            case "score":
                return self._totalling(step)
        top = max(self.scores.values())
        if set(self.moves) != {square for square, score in self.scores.items() if score == top}:
            return f"The top score before rounding wins, so the net {playing(self.moves)}."
        return f"The top score is {whole(top)}, so the net {playing(self.moves)}."

    def _example(self, square: int, layer: int, fires: bool) -> int:
        """Of the layer's neurons that do this, the best to learn from.

        That is one with many weights to add that are not 0, and then with a threshold above 0.
        """
        if layer == self.numbers.last:
            return 0
        fired = self.fired[square]
        terms = np.count_nonzero(self.net.weights[layer - 1][fired[layer - 1]], axis=0)
        merit = 1 + terms + 1.5 * (self.net.thresholds[layer] > 0)
        return int(np.argmax(merit * (fired[layer] == fires)))

    def _scoring(self, step: NeuronStep, square: int) -> NeuronStep:
        """A score is the last hidden layer's sum, so that layer must be the one on show."""
        if step.layer + 1 < self.numbers.last:
            step = step._replace(layer=self.numbers.last - 1, neuron=0)
        return step._replace(stage="score", square=square, scored=step.scored | {square})

    def _comparing(self, step: NeuronStep) -> str:
        total, threshold = self.total(step), self.numbers.threshold(step.layer, step.neuron)
        fires, vote = self.fires(step), self.vote(step)
        verb = "is at least" if fires else "is less than"
        if fires != (total >= threshold):
            verb = f"before rounding just {'reaches' if fires else 'misses'}"
        outcome = "fires" if fires else "stays off, and adds nothing"
        if fires and vote is not None:
            outcome = (
                f"fires, and adds its own vote, always {whole(vote, signed=True)}, to the score"
            )
        own = "has other weights, and " * (step.stage == "contrast")
        return (
            f"{self.name(step).capitalize()} {own}gets {whole(total)}, which {verb} its threshold "
            f"of {whole(threshold)}, so it {outcome}."
        )

    def _totalling(self, step: NeuronStep) -> str:
        square, score = SQUARE_NAMES[step.square], whole(self.scores[step.square])
        if len(step.scored) > 1:
            turn = self.position.turn
            return f"It does it all again with its {turn} at {square}, which scores {score}."
        if self.numbers.last == 1:
            return f"That total is the score for {square}: {score}."
        return f"The votes of the neurons that fired add up to the score for {square}: {score}."
