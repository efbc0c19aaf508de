"""A move is too slow only by the processor as well as the clock."""

import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from game.api import NoughtsError, Position, UltimatePosition, chances, get_agent
from tests.support import wait_for

LATER = "X...O...."
WORKS = """
import os, time
def move(position):
    with open("pid", "w") as file:
        file.write(str(os.getpid()))
    end = time.process_time() + {}
    while time.process_time() < end:
        pass
    return position.moves[0]
"""


@pytest.mark.long
def test_only_each_sides_first_3x3_move_gets_15_times_the_limit(write):
    bot = get_agent(write(WORKS.format(0.3)), move_seconds=0.1)
    assert [chances(bot, board) for board in (".........", "X........")] == [{0: 1}, {1: 1}]
    for position in (Position(LATER), UltimatePosition.parse("start")):
        with pytest.raises(NoughtsError, match=r"more than 0\.1 s over the move"):
            chances(bot, position)
    with pytest.raises(NoughtsError, match=r"more than 0\.15 s over the move"):
        chances(get_agent(write(WORKS.format(9)), move_seconds=0.01), ".........")


@pytest.mark.long
def test_time_on_the_clock_alone_is_not_too_slow(write):
    bot = get_agent(write("import time\ntime.sleep(1.5)\nreturn 1"), move_seconds=0.1)
    assert chances(bot, LATER) == {1: 1}


@pytest.mark.long
@pytest.mark.parametrize("wait", ["time.sleep(999)", "while True: time.sleep(0.01)"])
def test_a_bot_that_waits_for_ever_is_stopped(write, wait):
    bot = get_agent(write(f"import time\n{wait}"), move_seconds=0.5)
    with pytest.raises(NoughtsError, match=r"more than 0\.5 s over the move.*line 3"):
        chances(bot, LATER)


@pytest.mark.long
@pytest.mark.parametrize("pauses", [1, 16], ids=["asleep", "starved"])
def test_a_bot_that_is_kept_from_the_processor_is_not_blamed(write, tmp_path, pauses):
    bot, pid = get_agent(write(WORKS.format(0.7)), move_seconds=1), tmp_path / "pid"
    with ThreadPoolExecutor() as thread:
        answer = thread.submit(chances, bot, LATER)
        process = psutil.Process(int(wait_for(lambda: pid.exists() and pid.read_text("utf-8"))))
        for _ in range(pauses):
            process.suspend()
            time.sleep(8 / pauses)  # In all, longer than its limit and the wait for an idle bot.
            process.resume()
            time.sleep(0.02)
        assert answer.result() == {1: 1}
