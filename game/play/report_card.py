"""How good a bot is, and how it loses. A report yields its card again whenever it knows more."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from random import Random
from typing import Generic, NamedTuple, TypeVar

from game.core.agent import Agent
from game.core.errors import NoughtsError
from game.core.lines import MARKS, Mark, other
from game.core.phrases import listing
from game.core.results import Result
from game.core.stepwise import finish
from game.noughts.exam import grade
from game.noughts.net.network import Net
from game.noughts.odds import Odds, odds_in_steps, shortest_loss_in_steps
from game.noughts.rules import START, Position, all_positions
from game.noughts.solver import analyse, solve
from game.play.bots.agents import BATCH, Bot, DiceError, ExactBot
from game.play.bots.process import BotError
from game.play.games import ULTIMATE
from game.play.nets import net_agent
from game.play.roster import ROSTER, ULTIMATE_ROSTER
from game.play.series import GameRecord, play_game

GAMES_A_RUNG = 10  # Against each of Ultimate's opponents.
PRINTED_LINES = 4
_SEED = 0  # So that a change in a card comes from an edit, and not from luck.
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
    bot = bot.seeded(_SEED)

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

    @property
    def result(self) -> Result:
        return self.record.result_for(self.mark)


@dataclass(frozen=True)
class NoughtsCard:
    asked: float = 0  # The share of all positions.
    score: int | None = None
    loss: PlayedGame | None = None
    odds: dict[str, tuple[Odds, Odds]] = field(default_factory=dict)  # By rival: as X, and as O.


def noughts_card(bot: Bot) -> Iterator[NoughtsCard]:
    agent, positions = ExactBot(bot), [each for each in all_positions() if not each.finished]
    for step, _ in enumerate(agent.learn_in_steps(positions), 1):
        yield NoughtsCard(min(1, step * BATCH / len(positions)))
    loss = finish(shortest_loss_in_steps(agent))
    card = NoughtsCard(1, grade(agent).score, _explained(*loss) if loss else None)
    yield card
    for opponent in ROSTER.values():
        rival = opponent.agent()
        both = finish(odds_in_steps(agent, rival)), finish(odds_in_steps(rival, agent))
        card = replace(card, odds={**card.odds, opponent.id: both})
        yield card


def _explained(mark: Mark, moves: tuple[int, ...], rival: str = "") -> PlayedGame:
    """A 3×3 game that the bot lost, with the last move at which it could have avoided that."""
    positions = list(accumulate(moves, Position.play, initial=START))
    mistake = max(
        index
        for index, position in enumerate(positions[:-1])
        if position.turn == mark and solve(position).result != Result.LOSS
    )
    before = positions[mistake]
    best = solve(before).result
    better = [str(square) for square, value in analyse(before).items() if value.result == best]
    lesson = (
        f'Move {mistake + 1} lost it, on the board "{before}".\n'
        f"It played square {moves[mistake]} there. Better: {listing(better, 'or')}."
    )
    return PlayedGame(mark, GameRecord(moves, other(mark)), rival, mistake, lesson)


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


def ultimate_card(bot: Bot) -> Iterator[UltimateCard]:
    card = UltimateCard()
    for opponent in ULTIMATE_ROSTER.values():
        rival: Agent = opponent.agent()
        for number in range(GAMES_A_RUNG):
            rng = Random(f"{_SEED} {opponent.id} {number}")
            x, o = (rival, bot) if number % 2 else (bot, rival)
            record = play_game(ULTIMATE, x, o, rng).finished()
            played = PlayedGame(MARKS[number % 2], record, opponent.id)
            card = UltimateCard((*card.games, played))
            yield card
        if card.beaten_by:
            return


class Refusal(NamedTuple):
    """Why a pairing has no odds."""

    has_dice: bool
    message: str


def pairing_odds(
    entrants: Sequence[str | Net | Bot], pairings: Sequence[tuple[int, int]]
) -> Iterator[tuple[tuple[int, int], Odds | Refusal]]:
    """The odds of each pairing of roster ids, nets and bots. A bot that fails is asked no more."""
    agents = [_exact_agent(entrant) for entrant in entrants]
    refusals: dict[int, Refusal] = {}
    for x, o in pairings:
        if x not in refusals and o not in refusals:
            try:
                yield (x, o), finish(odds_in_steps(agents[x], agents[o]))
                continue
            except BotError as error:
                x_failed = getattr(agents[x], "file", None) is error.file
                refusals[x if x_failed else o] = Refusal(isinstance(error, DiceError), str(error))
        yield (x, o), refusals.get(x) or refusals[o]


def _exact_agent(entrant: str | Net | Bot) -> Agent:
    if isinstance(entrant, str):
        return ROSTER[entrant].agent()
    return ExactBot(entrant) if isinstance(entrant, Bot) else net_agent(entrant)
