"""What Practise gives someone who clicks at random, and someone who never errs."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from random import Random
from statistics import mean, median

from game.core.agent import Agent, draw_move
from game.core.lines import MARKS
from game.play import practise
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.play.history import RECENT_GAMES, PastGames, Place
from game.play.match import Match
from game.play.players import Player
from game.play.practise import Question
from game.play.roster import ROSTERS
from tools.benchmarks.model_players import DEPTHS, ModelPlayer
from tools.tour.history import reviewed

_FIRST_DAY = date(2027, 1, 4)
_PLAYERS_AN_AGENT, _CLICKERS = 2, 200
_RIVALS = {ULTIMATE: ("rookie", "medium", "hard"), NOUGHTS: ("medium", "hard", "loser")}


def practise_mending() -> Iterator[str]:
    """Each player has ten games. In 3×3 the careless opponents stand in for the player."""
    agents: dict[Game, list[Agent]] = {
        ULTIMATE: list(map(ModelPlayer, DEPTHS)),
        NOUGHTS: [ROSTERS[NOUGHTS][name].agent() for name in ("easy", "sabotaged", "medium")],
    }
    for game, each in agents.items():
        players = enumerate(each * _PLAYERS_AN_AGENT)
        records = [tuple(map(reviewed, _matches(game, agent, seed))) for seed, agent in players]
        yield f"{game.name}, {len(records)} players: {_measure(records)}"


def _matches(game: Game, agent: Agent, player: int) -> Iterator[Match]:
    for seed in range(player * RECENT_GAMES, (player + 1) * RECENT_GAMES):
        rival, rng = Player.opponent(_RIVALS[game][seed % 3], game), Random(seed)
        match = Match((Player.human(), rival), game.start, seed % len(MARKS))
        while not match.finished:
            mover = agent if match.awaits_human else rival.agent
            assert mover
            match.play(draw_move(mover, match.position, rng))
        yield match


def _measure(records: list[PastGames]) -> str:
    questions: dict[object, Question] = {}
    seconds = []

    def mended_in_two_days(answer: Callable[[Question], int]) -> int:
        left = 0
        for games in records:
            for day in (_FIRST_DAY, _FIRST_DAY + timedelta(1)):
                for place in practise.due(games, day).today:
                    is_right = answer(question := ask(place)) in question.right
                    games = practise.with_answer(games, place, is_right, day)
            left += len(practise.due(games, _FIRST_DAY + timedelta(2)).today)
        return total - left

    def ask(place: Place) -> Question:
        if (key := (place.past.id, place.key, practise.is_turned(place))) not in questions:
            began = time.process_time()
            questions[key] = practise.set_question(place)
            seconds.append(time.process_time() - began)
        return questions[key]

    total, rng = sum(len(practise.due(games, _FIRST_DAY).today) for games in records), Random(1)
    flawless = mended_in_two_days(lambda question: min(question.right))
    random = mean(
        mended_in_two_days(lambda question: rng.choice(question.position.moves))
        for _ in range(_CLICKERS)
    )
    kinds = Counter("fault" if each.asks_for_fault else "good" for each in questions.values())
    unfaulted = sum(not each.verdicts[each.played].better for each in questions.values())
    return (
        f"of {total} positions a flawless player mends {flawless}, and a random one {random:.1f}, "
        f"or {random / total:.0%}; questions {dict(kinds)}, in {unfaulted} of which the Coach no "
        f"longer faults the game's move; set in a median of {median(seconds):.2f} s, "
        f"at most {max(seconds):.1f} s"
    )
