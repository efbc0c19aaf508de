"""The formats of the player's preferences and ladder records."""

from dataclasses import asdict, dataclass
from typing import Any

from game.play.ladder import GOALS, Record, Records
from game.store.envelope import Fields, enveloped, require

AI_SPEEDS = ("slow", "normal", "fast")
_MAX_WINDOW = 16384


@dataclass(frozen=True)
class Preferences:
    volume: int = 7  # Of 10.
    muted: bool = False
    reduced_motion: bool = False
    full_screen: bool = False
    ai_speed: str = "normal"
    explanations: bool = True
    window: tuple[int, int] = (1280, 800)


def _decode_preferences(data: Fields) -> Preferences:
    window = data.each("window", int)
    require(len(window) == 2 and max(window) <= _MAX_WINDOW, '"window" is not a size')
    require(data.get("volume", int) <= 10, '"volume" is out of range')
    require(data.get("ai_speed", str) in AI_SPEEDS, '"ai_speed" is unknown')
    return Preferences(
        data.get("volume", int),
        data.get("muted", bool),
        data.get("reduced_motion", bool),
        data.get("full_screen", bool),
        data.get("ai_speed", str),
        data.get("explanations", bool),
        (window[0], window[1]),
    )


def _encode_records(records: Records) -> dict[str, Any]:
    return {opponent: asdict(record) for opponent, record in records.items()}


def _decode_records(data: Fields) -> Records:
    return {
        opponent: _decode_record(data.child(opponent)) for opponent in GOALS if opponent in data
    }


def _decode_record(data: Fields) -> Record:
    require(data.get("met_as", str) in ("", "O", "X", "OX"), '"met_as" is not a set of marks')
    return Record(
        data.get("wins", int),
        data.get("draws", int),
        data.get("losses", int),
        data.get("streak", int),
        data.get("best_streak", int),
        data.get("met_as", str),
    )


PREFERENCES = enveloped("settings", "noughts-settings", 1, asdict, _decode_preferences)
RECORDS = enveloped("ladder", "noughts-ladder", 1, _encode_records, _decode_records)
