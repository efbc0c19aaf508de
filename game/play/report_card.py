"""How good a bot is, and how it loses. A report yields its card again whenever it knows more."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import accumulate, product
from random import Random
from typing import Generic, NamedTuple, TypeVar

from game.core.agent import Agent
from game.core.errors import NoughtsError
from game.core.lines import MARKS, Mark, other
from game.core.phrases import listing
from game.core.results import Result
from game.core.stepwise import finish
from game.noughts.exam import grade, is_right, questions
from game.noughts.odds import Odds, odds_in_steps, shortest_loss_in_steps
from game.noughts.rules import START, Position, all_positions
from game.noughts.solver import analyse, solve
from game.play.bots.agents import BATCH, Bot, DiceError, ExactBot
from game.play.games import NOUGHTS, ULTIMATE
from game.play.roster import ROSTER, ULTIMATE_ROSTER
from game.play.series import GameRecord, play_game

GAMES_A_RUNG = 10  # Against each of Ultimate's opponents.
SAMPLED_GAMES = 100
PRINTED_LINES = 4
_ORDINALS = ("first", "second", "third", "fourth")  # A side that loses has no fifth move.
SEED = 0  # So that a change in a card comes from an edit, and not from luck.
Card = TypeVar("Card")


class Marking(NamedTuple, Generic[Card]):
    """A card so far, with what the bot has printed and any warning about its answers."""

    card: Card
    printed: tuple[str, ...] = ()
    warning: str = ""


def mark_bot(
    report: Callable[[Bot], Iterator[Card]], bot: Bot, card: Card
) -> Iterator[Marking[Card]]:
    """Each snapshot that `report` makes, after the blank `card`. A bot's failure is raised."""
    bot = bot.seeded(SEED)

    def marking(card: Card) -> Marking[Card]:
        return Marking(card, bot.printout.last_lines(PRINTED_LINES), bot.printout.warning)

    try:
        for card in report(bot):
            yield marking(card)
    except NoughtsError:
        yield marking(card)
        raise
    bot.close()
    yield marking(card)


class PlayedGame(NamedTuple):
    mark: Mark  # The bot's.
    record: GameRecord
    rival: str = ""  # A roster id.
    mistake: int | None = None  # The index of the move that lost it, where that can be known.
    lesson: str = ""
    unblocked: int | None = None  # The square of a block that it missed, then or later.

    @property
    def result(self) -> Result:
        return self.record.result_for(self.mark)


@dataclass(frozen=True)
class NoughtsCard:
    done: float = 0  # From 0 to 1: how near it is to having a score.
    score: int | None = None
    loss: PlayedGame | None = None
    odds: dict[str, tuple[Odds, Odds]] = field(default_factory=dict)  # By rival: as X, and as O.
    sampled: int = 0  # If it rolls dice, the games so far in each seat against each rival.


def noughts_card(bot: Bot) -> Iterator[NoughtsCard]:
    agent, positions = ExactBot(bot), [each for each in all_positions() if not each.finished]
    try:
        for step, _ in enumerate(agent.learn_in_steps(positions), 1):
            yield NoughtsCard(min(1, step * BATCH / len(positions)))
    except DiceError:
        del agent  # Its processes end.
        yield from _sampled_card(bot)
        return
    loss = finish(shortest_loss_in_steps(agent))
    card = NoughtsCard(1, grade(agent).score, _explained(*loss) if loss else None)
    yield card
    for opponent in ROSTER.values():
        rival = opponent.agent()
        both = finish(odds_in_steps(agent, rival)), finish(odds_in_steps(rival, agent))
        card = replace(card, odds={**card.odds, opponent.id: both})
        yield card


def sampled_rounds(bot: Agent) -> Iterator[list[PlayedGame]]:
    """Rounds of one 3×3 game in each seat against every opponent."""
    rng, rivals = Random(SEED), {opponent.id: opponent.agent() for opponent in ROSTER.values()}
    for _ in range(SAMPLED_GAMES):
        games = []
        for rival, mark in product(rivals, MARKS):
            x, o = (bot, rivals[rival]) if mark == "X" else (rivals[rival], bot)
            games.append(PlayedGame(mark, play_game(NOUGHTS, x, o, rng), rival))
        yield games


def _sampled_card(bot: Bot) -> Iterator[NoughtsCard]:
    """The sampled rounds, and then one answer to each question."""
    card = NoughtsCard()
    winners: dict[tuple[str, Mark], Counter[Mark | None]] = defaultdict(Counter)
    for rounds, games in enumerate(sampled_rounds(bot), 1):
        for game in games:
            rival, mark, record = game.rival, game.mark, game.record.finished()
            winners[rival, mark][record.winner] += 1
            is_shortest = not card.loss or len(record.moves) < len(card.loss.record.moves)
            if record.result_for(mark) == Result.LOSS and is_shortest:
                card = replace(card, loss=_explained(mark, record.moves, rival))
        odds = {each: (_shares(winners[each, "X"]), _shares(winners[each, "O"])) for each in ROSTER}
        yield (card := replace(card, done=rounds / SAMPLED_GAMES / 2, odds=odds, sampled=rounds))
    score = 0
    for asked, position in enumerate(questions(), 1):
        score += is_right(bot, position)
        if asked % BATCH == 0:
            yield replace(card, done=(1 + asked / len(questions())) / 2)
    yield replace(card, done=1, score=score)


def _shares(winners: Counter[Mark | None]) -> Odds:
    return Odds(*(Fraction(winners[each], winners.total()) for each in ("X", None, "O")))


def _explained(mark: Mark, moves: tuple[int, ...], rival: str = "") -> PlayedGame:
    """A 3×3 game that the bot lost: its last chance to avoid that, and any block it missed."""
    positions, enemy = list(accumulate(moves, Position.play, initial=START)), other(mark)
    turns = range(MARKS.index(mark), len(moves), 2)
    mistake = max(turn for turn in turns if solve(positions[turn]).result != Result.LOSS)
    threats = {turn: positions[turn].winning_squares(enemy) for turn in turns if turn >= mistake}
    missed = [turn for turn, at in threats.items() if len(at) == 1 and moves[turn] not in at]
    unblocked = threats[missed[-1]][0] if missed else None

    def fault(turn: int) -> str:
        cost = f"let {enemy} force a win"
        if missed and turn == missed[-1]:
            cost = f"missed the block at square {unblocked}"
        return f"Its {_ORDINALS[turn // 2]} move, square {moves[turn]}, {cost}"

    before = positions[mistake]
    best = solve(before).result
    better = [str(square) for square, value in analyse(before).items() if value.result == best]
    lesson = f'{fault(mistake)}.\nOn "{before}", square {listing(better, "or")} was better.'
    if not missed:
        forked = listing(map(str, threats[turns[-1]]))
        lesson += f"\nThen {enemy} threatened squares {forked} at once."
    elif missed[-1] != mistake:
        lesson += f'\n{fault(missed[-1])}, on "{positions[missed[-1]]}".'
    return PlayedGame(mark, GameRecord(moves, enemy), rival, mistake, lesson, unblocked)


@dataclass(frozen=True)
class UltimateCard:
    games: tuple[PlayedGame, ...] = ()

    def against(self, rival: str) -> list[PlayedGame]:
        return [game for game in self.games if game.rival == rival]

    @property
    def beaten_by(self) -> str | None:
        """The id of the opponent that won more of its ten games than it lost, if one has."""
        for rival in ULTIMATE_ROSTER:
            results = [game.result for game in self.against(rival)]
            if len(results) == GAMES_A_RUNG and sum(results) < 0:
                return rival
        return None


def games_against(bot: Agent, rival: str) -> Iterator[PlayedGame]:
    """Its games against one of Ultimate's opponents, as X and as O in turn."""
    agent = ULTIMATE_ROSTER[rival].agent()
    for number in range(GAMES_A_RUNG):
        x, o = (agent, bot) if number % 2 else (bot, agent)
        record = play_game(ULTIMATE, x, o, Random(f"{SEED} {rival} {number}"))
        yield PlayedGame(MARKS[number % 2], record, rival)


def ultimate_card(bot: Bot) -> Iterator[UltimateCard]:
    card = UltimateCard()
    for rival in ULTIMATE_ROSTER:
        for played in games_against(bot, rival):
            played.record.finished()
            card = UltimateCard((*card.games, played))
            yield card
        if card.beaten_by:
            return
