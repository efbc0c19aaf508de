"""Mining Ultimate's exam from games between the model players and the Rookie."""

import json
from collections.abc import Iterator
from random import Random

from game.core.agent import Agent
from game.play.games import ULTIMATE
from game.play.series import play_game
from game.ultimate.agents import SearchAgent, rookie_net
from game.ultimate.exam import FORMAT, HABITS, VERSION, Exam, Question, faulty_moves, questions_at
from game.ultimate.rules import UltimatePosition
from tools.benchmarks.model_players import DEPTHS, ModelPlayer

SEED, QUESTIONS_A_HABIT = 1, 300  # Of the shipped exam.
_FIRST_MARKS = 6
_POSITIONS_A_GAME = 8  # Neighbouring positions are alike, so a game gives only a few.


def mine(seed: int, count: int = QUESTIONS_A_HABIT) -> Exam:
    """`count` questions for each habit. No position is asked twice."""
    rng, seen = Random(seed), set()
    rows: dict[str, list[Question]] = {habit: [] for habit in HABITS}
    positions = _positions(rng)
    while wanted := [habit for habit in HABITS if len(rows[habit]) < count]:
        position = next(positions)
        tempting = [habit for habit in wanted if _is_avoidable(position, habit)]
        if tempting and position.key not in seen and (asked := questions_at(position, tempting)):
            seen.add(position.key)
            question = min(asked, key=lambda each: len(rows[each.habit]))
            rows[question.habit].append(question)
    return Exam(question for row in rows.values() for question in row)


def as_json(exam: Exam, seed: int) -> str:
    """A question is a line: the moves so far, the Coach's choice and the faulty moves."""
    rows = (
        f'"{habit}": [\n' + ",\n".join(map(_line, exam.on(habit).questions)) + "\n]"
        for habit in HABITS
    )
    head = f'"format": "{FORMAT}", "version": {VERSION}, "seed": {seed}'
    return f'{{{head}, "questions": {{\n' + ",\n".join(rows) + "}}\n"


def _line(question: Question) -> str:
    parts = question.history, question.better, question.faulty
    return json.dumps(parts, separators=(",", ":"))


def _is_avoidable(position: UltimatePosition, habit: str) -> bool:
    return 0 < len(faulty_moves(position, habit)) < len(position.moves)


def _positions(rng: Random) -> Iterator[UltimatePosition]:
    players: list[Agent] = [*map(ModelPlayer, DEPTHS), SearchAgent(rookie_net(), 0)]
    while True:
        x, o = rng.sample(players, 2)
        moves = tuple(play_game(ULTIMATE, x, o, rng).moves)
        for marks in rng.sample(range(_FIRST_MARKS, len(moves)), _POSITIONS_A_GAME):
            yield UltimatePosition(moves[:marks])
