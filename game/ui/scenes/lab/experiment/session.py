"""The window's side of one experiment: its runs, the viewer's prediction, and its files."""

import io
import threading
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import pygame

from game.core.errors import NoughtsError, describe
from game.lab.experiment import Experiment
from game.lab.finding import Finding, find
from game.store.experiments import save_experiment
from game.ui.scenes.lab.experiment.questions import ExperimentQuestion
from game.workers.experiments import ExperimentRunner
from game.workers.process import describe_refusal, log_crash
from game.workers.supervisor import all_cores


class ExperimentSession:
    """A thread hands out the runs, so that they go on under a dialog or in a minimised window."""

    def __init__(
        self, question: ExperimentQuestion, experiment: Experiment, prediction: int | None
    ) -> None:
        """`prediction` is the arm expected to do best, or None for no difference."""
        self.question, self.experiment, self.prediction = question, experiment, prediction
        self.runner = ExperimentRunner(experiment, all_cores(), watched=True)
        self.finding: Finding | None = None  # Once it is over.
        self.failure = ""
        self.saved: Path | None = None  # The CSV file; the picture lies beside it.
        self.unsaved = ""  # Why not.
        self._cancelled = False
        try:
            threading.Thread(target=self._run, daemon=True).start()
        except RuntimeError as error:
            self.failure, self.finding = describe_refusal(error), find(experiment, [])

    def cancel(self) -> None:
        self._cancelled = True

    @property
    def is_complete(self) -> bool:
        return len(self.runner.outcomes) == len(self.experiment.runs)

    @property
    def fared(self) -> tuple[str, bool | None]:
        assert self.finding
        labels = [arm.label for arm in self.experiment.arms]
        return how_it_fared(self.prediction, labels, self.finding)

    def save(self, folder: Path, picture: pygame.Surface) -> None:
        png = io.BytesIO()
        pygame.image.save(picture, png, "png")
        try:
            self.saved = save_experiment(
                folder, self.experiment, self.runner.outcomes, png.getvalue()
            )
            self.unsaved = ""
        except OSError as error:
            self.unsaved = describe(error)

    def _run(self) -> None:
        try:
            with closing(self.runner.run()) as ticks:
                for _ in ticks:
                    if self._cancelled or not threading.main_thread().is_alive():
                        break
        except NoughtsError as error:
            self.failure = str(error)
        except Exception as error:
            self.failure = log_crash(error)
        finally:
            self.finding = find(self.experiment, self.runner.outcomes)


def how_it_fared(
    guess: int | None, labels: Sequence[str], finding: Finding
) -> tuple[str, bool | None]:
    """A sentence about a prediction, and whether it was right, if the seeds can tell."""
    wins = finding.wins
    said = f"You predicted {'no clear difference' if guess is None else labels[guess]}"
    if not finding.tested:
        return f"{said}. It is too soon to tell.", None
    if guess is None:
        return (f"{said}, but there was one.", False) if wins else (f"{said}: right!", True)
    if any(loser == guess for _, loser in wins):
        return f"{said}, but it was beaten.", False
    if sum(winner == guess for winner, _ in wins) == len(labels) - 1:
        return f"{said}: right!", True
    return f"{said}. These seeds do not settle that.", None
