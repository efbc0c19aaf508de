"""When a bot has taken too long. The computer's speed is never held against it.

A bot is too slow once its time has passed both on the clock and on the processor. One that only
waits uses no processor time, so it is stopped after it has been seen to idle for some seconds more.
"""

import time
from collections.abc import Callable
from typing import NamedTuple

from game.core.state import State
from game.noughts.rules import Position
from game.play.bots.causes import Cause

FIRST_MOVE_FACTOR = 15  # In 3×3. The textbook's minimax goes through the whole game for it.
IDLE_SECONDS = 5
_TICK_SECONDS, _TICKS_A_SECOND = 0.05, 20
_RACE_SECONDS = 0.1
_IDLE_SHARE = 0.05  # Of the processor time that a busy thread gets meanwhile.


def seconds_for(position: State, move_seconds: float) -> float:
    """The time allowed for the move in this position."""
    is_first = isinstance(position, Position) and position.marks < 2
    return move_seconds * FIRST_MOVE_FACTOR if is_first else move_seconds


class _Task(NamedTuple):
    seconds: float
    lateness: Cause  # What to report if it overruns.
    began: float
    processor_began: float


class Clock:
    """Times one task at a time in the bot's process. `watch` runs in a thread beside the bot."""

    def __init__(self) -> None:
        self._task: _Task | None = None
        self._watching = 0.0  # The processor time that the watching thread has used.

    def start(self, seconds: float, lateness: Cause) -> None:
        self._task = _Task(seconds, lateness, time.monotonic(), self.processor_time())

    def stop(self) -> bool:
        """Whether the task overran."""
        task, self._task = self._task, None
        return task is not None and self._has_overrun(task)

    def processor_time(self) -> float:
        """The seconds that the bot has used."""
        return time.process_time() - self._watching

    def watch(self, on_tick: Callable[[], None], on_overrun: Callable[[Cause], None]) -> None:
        """Never returns. Time is counted in ticks, of which a sleeping laptop has none."""
        task, ticks, idle_seconds = None, 0, 0
        while True:
            time.sleep(_TICK_SECONDS)
            self._watching = time.thread_time()
            if self._task is not task or task is None:
                task, ticks, idle_seconds = self._task, 0, 0
                continue
            on_tick()
            ticks += 1
            if ticks * _TICK_SECONDS > task.seconds and ticks % _TICKS_A_SECOND == 0:
                idle_seconds += self._is_idle()
            if (self._has_overrun(task) or idle_seconds >= IDLE_SECONDS) and self._task is task:
                on_overrun(task.lateness)

    def _has_overrun(self, task: _Task) -> bool:
        return (
            time.monotonic() - task.began > task.seconds
            and self.processor_time() - task.processor_began > task.seconds
        )

    def _is_idle(self) -> bool:
        """Race the bot for the processor. However busy that is, a bot with work gets its share."""
        before, finish = self.processor_time(), time.thread_time() + _RACE_SECONDS
        while self._watching < finish:
            self._watching = time.thread_time()
        return self.processor_time() - before < _IDLE_SHARE * _RACE_SECONDS
