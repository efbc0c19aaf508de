"""The commands that answer a question. Each docstring is its line in --help."""

import io
import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product
from typing import Any

from game.cli.printing import draw_board, draw_ultimate, print_json, say, table
from game.cli.reach import check_nodes, say_reach
from game.core.agent import Agent, chances
from game.core.errors import MalformedBoardError, NoughtsError
from game.core.state import State
from game.noughts import odds as exact
from game.noughts import solver
from game.noughts.coach.verdicts import label
from game.noughts.exam import BLOCK_SIZES, PERFECT_SCORE
from game.noughts.rules import START
from game.noughts.spelling import MAX_LENGTH, split_boards
from game.play.bots.agents import Bot, DiceError, ExactBot, exactly, for_audit
from game.play.bots.process import BotError
from game.play.games import GAMES, NOUGHTS, ULTIMATE, Game, UnsolvedGameError, WrongGameError
from game.play.players import Player
from game.play.roster import ROSTER


def moves(options: Namespace) -> None:
    """the chance of each move that an agent might make"""
    check_nodes(options.nodes, game := GAMES[options.game])
    player = Player.find(options.agent, game, options.nodes)
    say_reach(options.agent, player)
    agent = player.agent_within(options.move_seconds)
    # One answer from a bot that rolls its own dice would pass for a certainty.
    twin = ExactBot(agent, alone=True, quiet=True) if isinstance(agent, Bot) else None

    def ask(position: State) -> dict[int, Fraction]:
        nonlocal twin
        answer = chances(agent, position)
        try:
            if twin:
                twin.choices(position)
        except BotError as error:
            twin = None
            if isinstance(error, DiceError):
                say(f"{error.finding}.", "What follows is only what it said this time.")
        return answer

    _answer_boards(
        options,
        lambda position: {
            square: (float(chance), f"{float(chance):.1%}".replace(".0%", "%"))
            for square, chance in ask(position).items()
        },
    )


def analyse(options: Namespace) -> None:
    """whether each move wins, draws or loses with best play, and in how many winner's moves"""
    if GAMES[options.game] is not NOUGHTS:
        raise UnsolvedGameError("analyse")
    _answer_boards(
        options,
        lambda position: {
            square: ({"result": str(value.result), "plies": value.plies}, label(value))
            for square, value in solver.analyse(position).items()
        },
    )


def odds(options: Namespace) -> None:
    """the exact odds of a game between two agents"""
    result = exact.odds(_solved_agent(options, options.x), _solved_agent(options, options.o))
    if options.json:
        print_json(_as_floats(result))
        return
    names = (f"{options.x} (X) wins", "draw", f"{options.o} (O) wins")
    print(table([(name, f"{float(p):.2%}", str(p)) for name, p in zip(names, result, strict=True)]))


def arena(options: Namespace) -> None:
    """the exact odds of every pairing; by default, of the whole roster"""
    names = [_spelling(name) for name in options.agents] or list(ROSTER)
    agents = {name: _solved_agent(options, name) for name in names}
    results = {(x, o): exact.odds(agents[x], agents[o]) for x, o in product(agents, repeat=2)}
    if options.json:
        pairings = [{"x_agent": x, "o_agent": o, **_as_floats(results[x, o])} for x, o in results]
        print_json({"pairings": pairings})
        return
    cells = {pair: f"{float(r.x):.1%} /{float(r.o):7.1%}" for pair, r in results.items()}
    print("X wins / O wins; the rest are draws.\n")
    print(table([["X \\ O", *agents], *([x, *(cells[x, o] for o in agents)] for x in agents)]))


def audit(options: Namespace) -> None:
    """whether an agent can be beaten, and its exam score"""
    result = exact.audit(for_audit(_solved_agent(options, options.agent)))
    game = result.losing_game
    if options.json:
        summary = {"score": result.score, "age": result.age, "can_lose": result.can_lose}
        print_json({**summary, "losing_game": game})
        return
    if game is None:
        print("It cannot be beaten.")
    else:
        print(f"It can lose, as {'XO'[len(game) % 2]}. A shortest such game, move by move:\n")
        print(draw_board(START, {square: f"{'XO'[i % 2]}{i + 1}" for i, square in enumerate(game)}))
    remark = " (perfect)" if result.score == PERFECT_SCORE else ""
    print(f"\nScore  {result.score:,} of {PERFECT_SCORE:,}{remark}")
    print(f"Age    {result.age} of {len(BLOCK_SIZES)}")


def _spelling(name: str) -> str:
    return name.lower() if name.lower() in ROSTER else name


def _as_floats(result: exact.Odds) -> dict[str, float]:
    return {key: float(chance) for key, chance in result._asdict().items()}


def _solved_agent(options: Namespace, name: str) -> Agent:
    """The 3×3 agent of this name, for an exact command. Ultimate and its agents are refused."""
    command = options.command.__name__
    if GAMES[options.game] is not NOUGHTS:
        raise UnsolvedGameError(command)
    try:
        return exactly(Player.find(name, NOUGHTS).agent_within(options.move_seconds))
    except WrongGameError as error:
        raise UnsolvedGameError(command, error.name) from None


def _answer_boards(
    options: Namespace, answer: Callable[[Any], dict[int, tuple[object, str]]]
) -> None:
    """Print what `answer` gives for each board: by move, a value for JSON and a note as text."""
    game, piped = GAMES[options.game], options.board == ["-"]
    for position in _piped_boards(game) if piped else [_parse(game, " ".join(options.board))]:
        answers = answer(position)
        notes = {square: note for square, (_, note) in answers.items()}
        if options.json:
            values = {square: value for square, (value, _) in answers.items()}
            print_json({"board": str(position), "moves": values})
        elif piped:
            listed = ", ".join(f"{square}: {note}" for square, note in notes.items())
            print(f"{position}  {position.state}  {listed}".rstrip(), flush=True)
        else:
            draw: Callable[..., str] = draw_board if game is NOUGHTS else draw_ultimate
            print(f"{draw(position, notes)}\n\n{position.state}")


def _parse(game: Game, text: str) -> State:
    """Parse a position. If the text is one of the other game, the error says how to ask."""
    try:
        return game.parse(text)
    except NoughtsError as error:
        other = ULTIMATE if game is NOUGHTS else NOUGHTS
        if not isinstance(error, MalformedBoardError) or not _is_position(other, text):
            raise
        advice = f"For {other.name}, use moves with --game {other.id}."
        raise NoughtsError(f"{error}\n{advice}") from None


def _is_position(game: Game, text: str) -> bool:
    try:
        game.parse(text)
    except NoughtsError:
        return False
    return True


def _piped_boards(game: Game) -> Iterator[State]:
    """Yield each board on standard input at once, so that another program can ask and wait."""
    if sys.stdin is None:
        raise NoughtsError("there is no standard input to read boards from")
    stream = open(sys.stdin.fileno(), "rb", closefd=False)  # noqa: SIM115
    # PowerShell pipes UTF-16. JSON's way of telling encodings apart serves for any ASCII text.
    text = io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)[:4]), errors="replace")
    lines = iter(lambda: text.readline(MAX_LENGTH + 1), "")
    one_a_line = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    for number, board in split_boards(lines) if game is NOUGHTS else one_a_line:
        try:
            yield _parse(game, board)
        except NoughtsError as error:
            raise NoughtsError(f"line {number}: {error}") from None
