"""A net's choice: the square that it plays worked through, then one that it does not, then all.

vote    what a neuron of the last hidden layer adds to the score when it fires
"""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.lines import SQUARE_NAMES
from game.core.phrases import format_score
from game.noughts.agents.neural import NetAgent, top_scoring
from game.noughts.net.network import INPUTS
from game.noughts.rules import Position
from game.noughts.thinking.walk import playing

NeuronStage = Literal[
    "start",
    "try",  # A square, which gives the inputs.
    "weigh",  # Up close, one neuron's inputs times its weights.
    "add",
    "compare",  # With its threshold.
    "layer",  # All of the layer's neurons do the same.
    "vote",  # Votes are explained, once.
    "score",
    "choose",
]


class NeuronStep(NamedTuple):
    stage: NeuronStage
    square: int
    layer: int  # Of the neuron that is picked out. The inputs are layer 0.
    neuron: int
    done: int = 0  # How many hidden layers have been worked out for the square.
    scored: frozenset[int] = frozenset()  # The squares whose scores are known.

    @property
    def is_close_up(self) -> bool:
        return self.stage in ("weigh", "add", "compare")

    @property
    def knows_votes(self) -> bool:
        return self.stage == "vote" or bool(self.scored)


class NeuronWalk:
    def __init__(self, agent: NetAgent, position: Position) -> None:
        self.position, self.net = position, agent.net
        self.last = len(self.net.weights)  # The layer whose one neuron gives the score.
        thoughts = {square: self.net.think(position.play(square)) for square in position.moves}
        # By square, and then by layer: (neurons,)
        self.fired: dict[int, list[NDArray[np.bool_]]] = {
            square: thought.fired for square, thought in thoughts.items()
        }
        self.scores = {square: thought.output for square, thought in thoughts.items()}
        self.moves = tuple(choice.square for choice in top_scoring(self.scores))
        self.exact = not any((part * 64 % 1).any() for part in self.net.weights)  # As written.
        self.first = NeuronStep("start", self.moves[0], 1, self._example(1))

    @property
    def equals(self) -> str:
        """The sign between a written sum and its total."""
        return "=" if self.exact else "≈"

    @property
    def reads_the_board(self) -> bool:
        """Whether an input is on just when its mark is there. An imported net's may be stuck."""
        thresholds = self.net.thresholds[0]
        return bool(((thresholds > 0) & (thresholds <= 1)).all())

    def after(self, step: NeuronStep) -> NeuronStep | None:
        stage, square, layer, _, done, scored = step
        if stage == "start":
            return step._replace(stage="try")
        if stage == "weigh":
            return step._replace(stage="add")
        if stage == "add" and layer < self.last:
            return step._replace(stage="compare")
        if stage == "compare" and square not in scored:
            return step._replace(stage="layer", done=max(done, layer))
        if stage == "try" or (stage == "layer" and done + 1 < self.last):
            if layer != done + 1:
                step = step._replace(layer=done + 1, neuron=self._example(done + 1))
            return step._replace(stage="weigh")
        if stage == "layer" and not scored:
            return step._replace(stage="vote")
        if stage not in ("score", "choose"):
            return self._scoring(step, square)
        if not (waiting := [move for move in self.position.moves if move not in scored]):
            return None if stage == "choose" else self._scoring(step, self.moves[0], "choose")
        if len(scored) > 1:
            return self._scoring(step, waiting[0])
        return self.first._replace(stage="try", square=self._unlike(square), scored=scored)

    def at_neuron(self, step: NeuronStep, layer: int, neuron: int) -> NeuronStep:
        """That neuron up close: worked out, if its layer has been."""
        stage: NeuronStage = "compare" if layer <= step.done else "weigh"
        return step._replace(stage=stage, layer=layer, neuron=neuron)

    def at_square(self, step: NeuronStep, square: int) -> NeuronStep:
        if step.stage in ("score", "choose"):
            return self._scoring(step, square)
        return step._replace(stage="try" if step.stage == "start" else step.stage, square=square)

    def zoomed_out(self, step: NeuronStep) -> NeuronStep:
        """The whole net again, as far as it had been worked out."""
        if step.square in step.scored:
            return self._scoring(step, step.square)
        return step._replace(stage="layer" if step.done else "try")

    def weights(self, layer: int, neuron: int) -> NDArray[np.float64]:
        """(neurons of the layer before,): what each adds to this neuron's total, if it fires."""
        return self.net.weights[layer - 1][:, neuron]

    def inputs(self, step: NeuronStep) -> NDArray[np.bool_]:
        """(neurons of the layer before,): what goes into the step's neuron."""
        return self.fired[step.square][step.layer - 1]

    def total(self, step: NeuronStep) -> float:
        if step.layer == self.last:
            return self.scores[step.square]
        return float(self.weights(step.layer, step.neuron)[self.inputs(step)].sum())

    def threshold(self, step: NeuronStep) -> float:
        return float(self.net.thresholds[step.layer][step.neuron])

    def fires(self, step: NeuronStep) -> bool:
        return bool(self.fired[step.square][step.layer][step.neuron])

    def vote(self, step: NeuronStep) -> float | None:
        """That of the step's neuron, if it has one and votes have been explained."""
        votes = step.layer + 1 == self.last and step.knows_votes
        return float(self.weights(self.last, 0)[step.neuron]) if votes else None

    def name(self, step: NeuronStep) -> str:
        if step.layer == self.last:
            return "the score's own neuron"
        return f"neuron {step.neuron + 1}" + f" of layer {step.layer}" * (self.last > 2)

    def sentence(self, step: NeuronStep) -> str:
        match step.stage:
            case "start":
                return (
                    f"The net is playing {self.position.turn}. It tries each free square: the "
                    "marks go in, little adding machines called neurons work on them, and one "
                    "score comes out."
                )
            case "try":
                return self._trying(step)
            case "weigh":
                return self._weighing(step)
            case "add":
                total = f"{'' if self.exact else 'about '}{format_score(self.total(step))}"
                return f"Anything times 0 is 0, so only the lit weights count. They make {total}."
            case "compare":
                return self._comparing(step)
            case "layer":
                fired = self.fired[step.square][step.done]
                which = f" of layer {step.done}" * (self.last > 2)
                return (
                    f"Every neuron{which} does the same, with its own weights and threshold, and "
                    f"{fired.sum():,} of the {len(fired):,} fire{'s' * int(fired.sum() == 1)}."
                )
            case "vote":
                return (
                    f"Each neuron{' of the last layer' * (self.last > 2)} has one more number, "
                    "its vote: plus is for the square, and minus is against. Only the neurons "
                    "that fired get to vote."
                )
            case "score":
                return self._totalling(step)
        written = {square: format_score(score) for square, score in self.scores.items()}
        top = written[self.moves[0]]
        if [*written.values()].count(top) > len(self.moves):
            return f"The top score before rounding wins, so the net {playing(self.moves)}."
        return f"The top score is {top}, so the net {playing(self.moves)}."

    def _unlike(self, square: int) -> int:
        """The square to set against this one: the one that is played, or else the worst."""
        others = [move for move in self.position.moves if move != square] or [square]
        return min(others, key=self.scores.__getitem__) if square in self.moves else self.moves[0]

    def _example(self, layer: int) -> int:
        """The layer's best neuron to learn from.

        It fires for the square that is played and not for the other, and so shows why they
        differ. After that it votes in favour, has a threshold above 0, and has small weights.
        """
        if layer == self.last:
            return 0
        played = self.moves[0]
        on, also_on = (self.fired[square][layer] for square in (played, self._unlike(played)))
        favours = self.net.weights[layer].sum(axis=1) > 0
        merit = 8 * (on != also_on) + 4 * on + 2 * favours + (self.net.thresholds[layer] > 0)
        return int(np.lexsort((np.abs(self.net.weights[layer - 1]).sum(axis=0), -merit))[0])

    def _scoring(self, step: NeuronStep, square: int, stage: NeuronStage = "score") -> NeuronStep:
        """A score is the last hidden layer's sum, so that layer must be the one on show."""
        if step.layer + 1 < self.last:
            step = step._replace(layer=self.last - 1, neuron=0)
        scored = step.scored | {square}
        return step._replace(stage=stage, square=square, done=self.last - 1, scored=scored)

    def _trying(self, step: NeuronStep) -> str:
        turn, square = self.position.turn, SQUARE_NAMES[step.square]
        if step.scored:
            return f"Now it imagines its {turn} at {square} instead, so the inputs change."
        inputs = "1 for yes, and 0 for no"
        if not self.reads_the_board:
            inputs = "in this net, some are stuck at 1 or 0"
        return (
            f"It imagines its {turn} at {square}, and asks two questions about each square.\n"
            f"The {INPUTS} answers are its inputs: {inputs}."
        )

    def _weighing(self, step: NeuronStep) -> str:
        name = self.name(step)
        if step.layer > 1:
            return (
                f"Look inside {name}. Its inputs are the neurons of the layer before: 1 for each "
                "that fired, and 0 for the rest."
            )
        if step.scored:
            return f"The weights of {name} are the same for every square. What is its total now?"
        origin = "which evolution found" if self.net.provenance else "which never changes"
        return (
            f"Look inside {name}. It multiplies each input by a number of its own, called a "
            f"weight, {origin}. Then it adds them all up."
        )

    def _comparing(self, step: NeuronStep) -> str:
        total, threshold = format_score(self.total(step)), format_score(self.threshold(step))
        fires = self.fires(step)
        verb = "is at least" if fires else "is less than"
        if total == threshold and not fires:
            verb = "before rounding is just under"
        rule = (
            ""
            if step.scored
            else "A neuron fires if its total reaches a number called its threshold.\n"
        )
        outcome = "fires" if fires else "stays off"
        if (vote := self.vote(step)) is not None:
            outcome += f", and its vote of {format_score(vote, signed=True)} "
            outcome += "counts" if fires else "does not count"
        return (
            f"{rule}The total, {total}, {verb} the threshold, {threshold}, so {self.name(step)} "
            f"{outcome}."
        )

    def _totalling(self, step: NeuronStep) -> str:
        square, score = SQUARE_NAMES[step.square], format_score(self.scores[step.square])
        if len(step.scored) > 2:
            return f"It does it all again for {square}, which scores {score}."
        how = "That total is" if self.last == 1 else "The votes of the neurons that fired add up to"
        against = "".join(
            f", against {format_score(self.scores[each])} for {SQUARE_NAMES[each]}"
            for each in step.scored - {step.square}
        )
        return f"{how} the score for {square}: {score}{against}."
