"""The Nemesis's two saves: its record, and an unfinished game against it."""

import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from game.core.errors import FormatError, NoughtsError
from game.core.seeds import FRESH_SEEDS, fresh_seed
from game.core.text import clean_name
from game.play.match import Match
from game.play.nemesis import (
    NAME,
    Lesson,
    Level,
    Moves,
    Nemesis,
    NoLesson,
    first_look,
    position_after,
)
from game.play.stakes import Prize
from game.store.envelope import Fields, enveloped, require
from game.store.games import NEMESIS_GAME, GameSlot
from game.store.leftovers import NamedWin, named_wins
from game.store.savefile import Notices, Save
from game.ultimate.exam import HABITS
from game.ultimate.file import net_from_json, net_to_json

T = TypeVar("T")
_FILE, _GAME_FILE = "nemesis.json", "nemesis-game.json"
_LOOK = re.compile(f"[0-9a-f]{{{2 * len(first_look(0))}}}")


class NemesisSaves:
    def __init__(self, folder: Path, notices: Notices) -> None:
        wins = named_wins(folder)
        seed = wins[0].seed if wins else fresh_seed()
        self._record = Save(folder / _FILE, NEMESIS, notices, Nemesis(seed))
        for win in wins:
            self._take_in(win)
        self.slot = GameSlot(folder / _GAME_FILE, NEMESIS_GAME, notices)

    @property
    def record(self) -> Nemesis:
        return self._record.value

    @property
    def unfinished(self) -> Match | None:
        return self.slot.match

    @property
    def is_saved(self) -> bool:
        return self._record.is_saved

    def change(self, **changes: Any) -> None:
        self._record.update(lambda record: replace(record, **changes))

    def enter_level(self, seed: int, level: Level) -> None:
        self._record.update(lambda record: record.with_level(seed, level))

    def enter_game(self, match: Match, won_level: bool) -> None:
        seed, level = self.record.seed, self.record.unbeaten_level_in(match)
        if level and won_level:
            self.enter_win(seed, level.number, tuple(move.square for move in match.moves))
        elif level and match.stakes.prize is Prize.LEVEL:
            game_id, result = match.game_id, match.result_for(0)
            self._record.update(lambda record: record.with_draw_or_loss(seed, game_id, result))
        self.change(person_is_x=match.mark_of(0) != "X", last_played=date.today())

    def enter_win(self, seed: int, level: int, game: Moves = ()) -> None:
        self._record.set(self.record.with_win(seed, level, game))

    def copies(self) -> dict[str, bytes]:
        return self._record.copies() | self.slot.copies()

    def reset(self) -> None:
        fresh = Nemesis((self.record.seed + 1 + secrets.randbelow(FRESH_SEEDS - 1)) % FRESH_SEEDS)
        self._record.set(fresh)
        self.slot.reset()

    def flush(self, wait: bool = False) -> None:
        self._record.flush(wait)
        self.slot.flush(wait)

    def _take_in(self, win: NamedWin) -> None:
        try:
            game = _won_game(win.moves)
        except NoughtsError:
            game = ()
        self.enter_win(win.seed, win.level, game)
        if self.is_saved:
            with suppress(OSError):
                win.path.unlink()


def _won_game(moves: Moves) -> Moves:
    require(position_after(moves).winner, "a lost game has no winner")
    return moves


def _encode(record: Nemesis) -> dict[str, Any]:
    levels = [
        {
            "generation": level.generation,
            "strength": level.strength,
            "shares": level.shares,
            "look": level.look.hex(),
            "net": net_to_json(level.net),
            "lesson": _encode_lesson(level.lesson),
        }
        for level in record.levels
    ]
    return {
        **vars(record),
        "levels": levels,
        "lost_games": [
            {"level": level, "moves": moves} for level, moves in sorted(record.lost_games.items())
        ],
        "last_played": record.last_played and record.last_played.isoformat(),
    }


def _encode_lesson(lesson: Lesson | NoLesson) -> object:
    return lesson._asdict() if isinstance(lesson, Lesson) else lesson.value


def _decode(data: Fields) -> Nemesis:
    record = Nemesis(
        data.get("seed", int),
        clean_name(data.get("name", str)).strip() or NAME,
        tuple(_decode_level(*each) for each in enumerate(data.children("levels"), 1)),
        data.get("beaten", int),
        data.get("person_is_x", bool),
    )
    if data.version == 1:  # It kept no games, so its score starts from nothing.
        return record
    return replace(
        record,
        lost_games={
            game.get("level", int): _won_game(tuple(game.each("moves", int)))
            for game in data.children("lost_games")
        },
        draws=data.get("draws", int),
        losses=data.get("losses", int),
        counted=tuple(data.each("counted", str)),
        last_played=_parsed(data, "last_played", date.fromisoformat)
        if "last_played" in data
        else None,
    )


def _decode_level(number: int, data: Fields) -> Level:
    require(_LOOK.fullmatch(data.get("look", str)), f"level {number} has no look")
    shares, net = data.child("shares"), net_from_json(data.raw("net"))
    return Level(
        number,
        data.get("generation", int),
        net,
        bytes.fromhex(data.get("look", str)),
        data.get("strength", float),
        {rival: shares.get(rival, float) for rival in shares},
        NoLesson.SEARCHES if net.nodes else _decode_lesson(data),
    )


def _decode_lesson(level: Fields) -> Lesson | NoLesson:
    if level.version == 1:
        return NoLesson.NO_GAME
    if isinstance(level.raw("lesson"), str):
        return _parsed(level, "lesson", NoLesson)
    data = level.child("lesson")
    board, played, now = (
        tuple(data.each("board", int)),
        data.get("played", int),
        data.get("now", int),
    )
    lesson = Lesson(board, played, now, data.get("cause", str))
    require({played, now} <= set(lesson.position.moves), "a lesson has an illegal move")
    if "rates" not in data:  # It was learned before habits were measured.
        return lesson
    rates = data.each("rates", float)
    require(len(rates) == 2 and rates[1] < rates[0] <= 1, "a lesson's rates do not fall")
    require(lesson.cause in HABITS, "a lesson has rates, but no habit")
    return lesson._replace(rates=(rates[0], rates[1]))


def _parsed(data: Fields, key: str, parse: Callable[[str], T]) -> T:
    text = data.get(key, str)
    try:
        return parse(text)
    except ValueError:
        raise FormatError(f'"{key}" cannot be {text!r:.40}') from None


NEMESIS = enveloped("Nemesis", "noughts-nemesis", 3, _encode, _decode)
