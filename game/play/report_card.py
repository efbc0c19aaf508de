"""How good a bot is, and how it loses. Each report is a generator of ever fuller snapshots."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from random import Random
from typing import Generic, NamedTuple, TypeVar

from game.core.agent import Agent, Choice, draw_move
from game.core.errors import NoughtsError
from game.core.lines import MARKS, Mark
from game.core.phrases import listing
from game.core.results import Result
from game.core.stepwise import finish
from game.noughts.coach.verdicts import review
from game.noughts.exam import grade
from game.noughts.net.network import Net
from game.noughts.odds import LosingGame, Odds, odds_in_steps, shortest_loss_in_steps
from game.noughts.rules import START, all_positions
from game.play.bots.agents import BATCH, Bot, DiceError, ExactBot
from game.play.bots.process import BotError
from game.play.games import ULTIMATE
from game.play.nets import net_agent
from game.play.roster import ROSTER, ULTIMATE_ROSTER

GAMES_A_RUNG = 10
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
    bot = Bot(bot.file, bot.game, bot.move_seconds, _SEED)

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
    result: Result
    moves: tuple[Choice, ...]
    rival: str = ""  # A roster id.
    mistake: int | None = None  # The move that lost it, by its place, where that can be known.
    lesson: str = ""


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
    card = NoughtsCard(1, grade(agent).score, _explained(agent, loss) if loss else None)
    yield card
    for opponent in ROSTER.values():
        rival = opponent.agent()
        both = finish(odds_in_steps(agent, rival)), finish(odds_in_steps(rival, agent))
        card = replace(card, odds={**card.odds, opponent.id: both})
        yield card


def _explained(agent: Agent, loss: LosingGame) -> PlayedGame:
    positions, moves = [START], []
    for square in loss.squares:
        own = agent.choices(positions[-1]) if positions[-1].turn == loss.seat else ()
        moves.append(next((c for c in own if c.square == square), Choice(square, Fraction(1))))
        positions.append(positions[-1].play(square))
    verdicts, mistake, _ = review(START, loss.squares, loss.seat)
    assert mistake is not None  # Nobody loses this game without one.
    played, better = moves[mistake], listing(map(str, verdicts[mistake].better), "or")
    lesson = (
        f'Move {mistake + 1} lost it, on the board "{positions[mistake]}".\n'
        f"It {'plays' if played.chance == 1 else 'may play'} square {played.square} there. "
        f"Better: {better}."
    )
    return PlayedGame(loss.seat, Result.LOSS, tuple(moves), mistake=mistake, lesson=lesson)


@dataclass(frozen=True)
class UltimateCard:
    games: tuple[PlayedGame, ...] = ()

    def against(self, rival: str) -> list[PlayedGame]:
        return [game for game in self.games if game.rival == rival]

    @property
    def beaten_by(self) -> str | None:
        """The rung that has won more of its ten games than it lost."""
        for rival in ULTIMATE_ROSTER:
            results = [game.result for game in self.against(rival)]
            if len(results) == GAMES_A_RUNG and sum(results) < 0:
                return rival
        return None


def ultimate_card(bot: Bot) -> Iterator[UltimateCard]:
    card = UltimateCard()
    for opponent in ULTIMATE_ROSTER.values():
        rival = opponent.agent()
        for number in range(GAMES_A_RUNG):
            rng = Random(f"{_SEED} {opponent.id} {number}")
            mark, position, moves = MARKS[number % 2], ULTIMATE.start, []
            while not position.finished:
                moves.append(draw_move(bot if position.turn == mark else rival, position, rng))
                position = position.play(moves[-1].square)
            result = {mark: Result.WIN, None: Result.DRAW}.get(position.winner, Result.LOSS)
            card = UltimateCard((*card.games, PlayedGame(mark, result, tuple(moves), opponent.id)))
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
