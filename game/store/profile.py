"""The formats of the player's preferences and ladder records."""

from dataclasses import asdict, dataclass, field
from typing import Any

from game.play.games import GAMES, NOUGHTS
from game.play.ladder import Record, Records
from game.store.envelope import Fields, enveloped, require

AI_SPEEDS = ("slow", "normal", "fast")
MOVE_SECONDS_CHOICES = (0.5, 1.0, 2.0, 5.0, 10.0, 30.0, 60.0)
_MAX_WINDOW = 16384


@dataclass(frozen=True)
class Preferences:
    volume: int = 7  # Of 10.
    muted: bool = False
    reduced_motion: bool = False
    full_screen: bool = False
    ai_speed: str = "normal"
    reasons: bool = True
    window: tuple[int, int] = (1280, 800)
    game: str = NOUGHTS.id  # The one that the menu shows.
    knows_ultimate: bool = False  # Its rules have been taught, or skipped.
    cards: dict[str, str] = field(default_factory=dict)  # By game: the one chosen on the menu.
    move_seconds: float = 2.0  # A bot's time for a move.


def _decode_preferences(data: Fields) -> Preferences:
    window = data.each("window", int)
    require(len(window) == 2 and max(window) <= _MAX_WINDOW, '"window" is not a size')
    require(data.get("volume", int) <= 10, '"volume" is out of range')
    require(data.get("ai_speed", str) in AI_SPEEDS, '"ai_speed" is unknown')
    is_version_1 = data.version == 1
    game = NOUGHTS.id if is_version_1 else data.get("game", str)
    require(game in GAMES, '"game" is unknown')
    cards = data.child("cards") if "cards" in data else Fields({})
    move_seconds = data.get("move_seconds", float) if "move_seconds" in data else 2.0
    require(0 < move_seconds <= MOVE_SECONDS_CHOICES[-1], '"move_seconds" is out of range')
    return Preferences(
        data.get("volume", int),
        data.get("muted", bool),
        data.get("reduced_motion", bool),
        data.get("full_screen", bool),
        data.get("ai_speed", str),
        data.get("explanations" if is_version_1 else "reasons", bool),
        (window[0], window[1]),
        game,
        not is_version_1 and data.get("knows_ultimate", bool),
        {key: cards.get(key, str) for key in cards},
        move_seconds,
    )


def _encode_records(records: Records) -> dict[str, Any]:
    return {opponent: asdict(record) for opponent, record in records.items()}


def _decode_records(data: Fields) -> Records:
    """A record is kept even if no roster has its opponent."""
    return {key: _decode_record(data.child(key)) for key in data if isinstance(data.raw(key), dict)}


def _decode_record(data: Fields) -> Record:
    require(data.get("met_as", str) in ("", "O", "X", "OX"), '"met_as" is not a set of marks')
    return Record(
        data.get("wins", int),
        data.get("draws", int),
        data.get("losses", int),
        data.get("streak", int),
        data.get("best_streak", int),
        data.get("met_as", str),
        tuple(data.each("counted", str)) if data.version >= 3 else (),
    )


PREFERENCES = enveloped("settings", "noughts-settings", 2, asdict, _decode_preferences)
RECORDS = enveloped("ladder", "noughts-ladder", 3, _encode_records, _decode_records)
