"""Who takes part in `tournament` or `marks`: ids, files and a class's folders."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from game.cli.printing import say
from game.cli.reach import say_reach
from game.core.errors import NoughtsError
from game.play.bots.file import is_bot, read_bot
from game.play.bots.folder import LeftOut, find_bots, why_other_homework
from game.play.games import Game
from game.play.nets import as_path
from game.play.players import Player, told_apart
from game.play.roster import ROSTERS, opponent_id


class Entrants(NamedTuple):
    players: dict[str, Player]  # By id, or by path as it was typed.
    left_out: dict[str, LeftOut]  # By path as it was typed.

    @property
    def typed(self) -> dict[Path, str]:
        """How each bot's or left-out hand-in's path was typed."""
        paths = {each.bot.file.path: name for name, each in self.players.items() if each.bot}
        return paths | {each.path: name for name, each in self.left_out.items()}


def find_entrants(
    names: Sequence[str], game: Game, outputs: Sequence[Path | None], to_mark: bool = False
) -> Entrants:
    """One that is named twice enters once. Nobody handed in the command's own `outputs`.

    If they are `to_mark`, a file or folder with no bot is left out, where otherwise it is refused.
    """
    players: dict[str, Player] = {}
    left_out: dict[str, LeftOut] = {}
    seen: set[str] = set()
    for name in names:
        for agent, found in _expand(name, game, len(names) > 1, to_mark):
            identity = agent if agent in ROSTERS[game] else identity_of(agent)
            if identity in seen:
                say(f"{agent} is named twice, and enters once.")
            elif isinstance(found, Player):
                players[agent] = found
            elif not any(_is_copy(identity, path) for path in outputs if path):
                left_out[agent] = found
            seen.add(identity)
    return Entrants(dict(zip(players, told_apart(list(players.values())), strict=True)), left_out)


def identity_of(path: str | Path) -> str:
    return os.path.normcase(os.path.abspath(as_path(path)))


def _is_copy(identity: str, output: Path) -> bool:
    """Whether it is that file, or one that was kept beside it, such as marks-2.csv."""
    stem, suffix = map(re.escape, os.path.splitext(identity_of(output)))
    return bool(re.fullmatch(rf"{stem}(-\d+)?{suffix}((-\d+)?\.bak)?", identity))


def _expand(
    name: str, game: Game, one_of_several: bool, to_mark: bool
) -> Iterator[tuple[str, Player | LeftOut]]:
    """Each id or path that the name stands for, with its player, or else why it is left out."""
    if not to_mark and (kind := opponent_id(name, game)):
        yield kind, Player.opponent(kind, game)
    elif name and os.path.isdir(folder := as_path(name)):
        bots, left_out = find_bots(folder, game, one_of_several)
        if not bots and not to_mark:
            reasons = (each.reason for each in left_out[:3])
            raise NoughtsError(
                "\n".join([f"there is no {game.name} bot in {name}, or in its folders", *reasons])
            )
        for each in left_out:
            yield os.path.join(name, os.path.relpath(each.path, folder)), each
        for file in bots:
            yield os.path.join(name, os.path.relpath(file.path, folder)), Player.of_bot(file, game)
    elif to_mark:
        yield name, _hand_in(name, game)
    else:
        player = Player.find(name, game)
        say_reach(name, player)
        yield name, player


def _hand_in(name: str, game: Game) -> Player | LeftOut:
    if not os.path.isfile(path := as_path(name)):
        raise NoughtsError(f"there is no file or folder {name!r}; give a bot, or a class's folder")
    file = read_bot(path) if is_bot(path) else None
    reason = why_other_homework(file) if file else f"{path.name} is not a Python program."
    if file and not reason and game.id not in file.games:
        reason = f'{path.name} does not play {game.name}: add "{game.id}" to its GAMES.'
    if file and not reason:
        return Player.of_bot(file, game)
    return LeftOut(Path(os.path.abspath(path)), reason, path.name)
