"""A folder of twelve bots, made up to have the habits and faults that pupils' bots have."""

from pathlib import Path
from random import Random

from game.core.lines import MARKS
from game.play.bots.folder import find_bots
from game.play.games import NOUGHTS
from game.play.players import Player, told_apart
from game.play.series import Forfeit, GameRecord
from game.play.tournament.event import Tournament
from game.play.tournament.pairing import SeatedGame
from game.play.tournament.standings import Scoreboard
from game.store.results_folder import ResultsFolder
from game.store.tournament import Results

_WIN = "    for m in position.moves:\n        if position.play(m).winner:\n            return m\n"
_DICE = "    return random.choice(position.moves)\n"
_MOVE = "def move(position):\n"
_FILES = {
    "careful.py": (
        f'NAME = "Careful"\n{_MOVE}{_WIN}'
        "    return [m for m in position.moves if not wins(position.play(m))] or position.moves\n"
        "def wins(position):\n    return any(position.play(m).winner for m in position.moves)\n"
    ),
    "corners.py": (
        f'NAME = "Corners"\n{_MOVE}    for m in 4, 0, 2, 6, 8:\n'
        "        if m in position.moves:\n            return m\n"
    ),
    "dice.py": f'import random\nNAME = "Dice"\n{_MOVE}    print(position)\n{_DICE}',
    "grid.py": f'NAME = "Zoë"\n{_MOVE}    return divmod(position.moves[-1], 3)\n',
    "last.py": f'NAME = "My bot"\n{_MOVE}    return position.moves[-1]\n',
    "typo.py": "def move(position)\n    return 4\n",
    "notes.py": "# Ideas for next week.\n",
    "table-1/bot.py": f"import random\n{_MOVE}{_WIN}{_DICE}",
    "table-2/bot.py": f"import helper\n{_MOVE}{_WIN}    return helper.third(position.moves)\n",
    "table-2/helper.py": "def third(moves):\n    return moves[2]\n",
    "table-3/src/bot.py": f"{_MOVE}    return position.moves[0]\n",
    "table-4/bot.py": f"{_MOVE}    return {{m: 9 if m % 9 == 4 else 1 for m in position.moves}}\n",
    "table-5/bot.py": f'{_MOVE}    return int(input("Your move? "))\n',
    "table-6/mine.py": f'NAME = "My bot"\n{_MOVE}{_WIN}    return position.moves\n',
    "table-7/homework.zip": "",
    "table-8/bot.py.txt": _MOVE,
}


def hand_in(folder: Path) -> Path:
    for name, source in _FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source, encoding="utf-8")
    return folder


def class_of(size: int, folder: Path, level: int = 1) -> Results:
    """Made-up results, to try the layout with. The first few are `level`, and the last forfeits."""
    for number in range(size):
        (own := folder / f"week-6-noughts-and-crosses-table-{number + 1}").mkdir(parents=True)
        (own / "bot.py").write_text(_FILES["table-3/src/bot.py"], encoding="utf-8")
    bots = [Player.of_bot(file, NOUGHTS) for file in find_bots(folder, NOUGHTS).bots]
    board, rng = Scoreboard(Tournament(NOUGHTS, tuple(told_apart(bots)), 0, 2)), Random(0)
    for better, worse in board.tournament.pairings:
        for x, o in ((better, worse), (worse, better)):
            is_draw = worse < level or (better >= level and rng.random() < 0.3)
            record = GameRecord((rng.randrange(9),), None if is_draw else "X" if x < o else "O")
            if worse == size - 1:
                mark, winner = MARKS if x == worse else MARKS[::-1]
                forfeit = Forfeit(mark, "move returned None", "returned nothing, line 3")
                record = GameRecord(record.moves, winner, (forfeit,))
            board.add([SeatedGame(x, o, record)])
    return Results(board, (folder,), {}, ())


def save_as_latest(results: Results, saves: Path) -> ResultsFolder:
    folder = ResultsFolder.dated(saves / "tournaments")
    folder.write(results, None)
    return folder
