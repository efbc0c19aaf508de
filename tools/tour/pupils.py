"""A folder of twelve bots, made up to have the habits and faults that pupils' bots have."""

from pathlib import Path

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
    "table-3/bot.py": f"{_MOVE}    return position.moves[0]\n",
    "table-4/bot.py": f"{_MOVE}    return {{m: 9 if m % 9 == 4 else 1 for m in position.moves}}\n",
    "table-5/bot.py": f'{_MOVE}    return int(input("Your move? "))\n',
    "table-6/mine.py": f'NAME = "My bot"\n{_MOVE}{_WIN}    return position.moves\n',
}


def hand_in(folder: Path) -> Path:
    for name, source in _FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source, encoding="utf-8")
    return folder
