"""Working out a Nemesis's next level in another process.

A level that searches needs no lost game, so it evolves while the last one is being played. Any
other waits for the win, with its process started and the exam laid out.
"""

from game.lab.nemesis import Evolution, evolve_level, has_habit_to_lose
from game.play.nemesis import Nemesis
from game.workers.supervisor import Reporter, Supervisor


class NextLevel:
    """As the seed and the lost games decide the level, work that starts again loses nothing."""

    def __init__(self, record: Nemesis) -> None:
        self.record = record
        self.result: Evolution | None = None
        self.stream: Supervisor[None] = Supervisor(_work, low_priority=True)
        self.start()

    @property
    def problem(self) -> str:
        return self.stream.problem

    def start(self) -> None:
        self._worker_knows_of_win = self.record.evolving
        self.stream.start(self.record)

    def follows(self, record: Nemesis) -> bool:
        """Whether it is this record's next level."""
        return (record.seed, len(record.levels)) == (self.record.seed, len(self.record.levels))

    def learn(self, record: Nemesis) -> None:
        """Go on to the end, if this is its record and the last level is now beaten."""
        if self.follows(record) and record.evolving:
            self.record = record
            self.poll()

    def poll(self) -> None:
        self.stream.take()
        if self.result or self.stream.running:
            return
        if self.stream.result:
            self.result = self.stream.result
            self.stop()
        elif self.record.evolving and not self._worker_knows_of_win:
            self.start()

    def stop(self) -> None:
        self.stream.stop()


def _work(_reporter: Reporter, record: Nemesis) -> Evolution | None:
    """The next level, or None if that depends on a game that has not been won yet."""
    if not record.evolving and has_habit_to_lose(record.levels[-1]):
        return None
    return evolve_level(record.seed, record.levels, record.lost_games.get(len(record.levels), ()))
