"""The saves behind Your games: every finished game, and the reviews of the latest."""

import base64
import json
import zlib
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from game.core.agent import Reason
from game.core.errors import FormatError, NoughtsError
from game.core.lines import MARKS
from game.core.results import Result
from game.core.text import clean_name
from game.core.verdicts import OPINION, Review, Summary, Verdict
from game.play import history
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.play.history import Asked, Findings, Mistake, PastGame, PastGames, Rival
from game.play.match import Match
from game.play.players import Player
from game.store.envelope import Codec, Fields, enveloped, require
from game.store.games import decode_reason, encode_reason
from game.store.savefile import Notices, Save
from game.ultimate.agents import Outlook

_FLAGS = ("resigned", "assisted", "reverse")
_UNREADABLE = (ValueError, TypeError, KeyError, zlib.error, NoughtsError)
_RESULTS = {str(result): result for result in Result}
_RESULT_NAMES = {result: name for name, result in _RESULTS.items()}


class History:
    def __init__(self, folder: Path, notices: Notices) -> None:
        self.files = {
            NOUGHTS: Save(folder / "history.json", HISTORY, notices, ()),
            ULTIMATE: Save(folder / "ultimate-history.json", ULTIMATE_HISTORY, notices, ()),
        }

    def games(self, game: Game) -> PastGames:
        return self.files[game].value

    def find(self, match: Match) -> PastGame | None:
        """The entry for the game on this board, unless it has since been undone or played on."""
        played = match.game_id, tuple(move.square for move in match.moves), match.resigned
        same = (
            one for one in self.games(match.game) if (one.id, one.moves, one.resigned) == played
        )
        return next(same, None)

    def change(self, game: Game, change: Callable[[PastGames], PastGames]) -> None:
        self.files[game].update(change)

    def enter(self, past: PastGame) -> None:
        self.change(past.game, partial(history.with_game, past=past))

    def enter_findings(self, past: PastGame, findings: Findings) -> None:
        self.change(past.game, partial(history.with_findings, game_id=past.id, findings=findings))


def past_game_of(match: Match, opponent: Player) -> PastGame:
    """For a game that has just finished."""
    reasons = _pack([_brief(move.reason) for move in match.moves])
    return replace(PastGame.of(match, opponent, date.today()), reasons=reasons)


def findings_of(past: PastGame, review: Review) -> Findings:
    errors = ((index, review.verdicts[index]) for index in sorted(review.errors(past.mark)))
    mistakes = (
        Mistake(at, one.cause or "", one.turns or 0) for at, one in errors if one.cause != OPINION
    )
    whole = {
        "summary": review.summary._asdict(),
        "verdicts": [verdict._asdict() for verdict in review.verdicts],
    }
    return Findings(review.summary.sentence, tuple(mistakes), _pack(whole))


def review_of(past: PastGame) -> Review | None:
    """The review that was stored. None if there is none, or it cannot be read."""
    try:
        whole = _unpack(past.findings.packed if past.findings else "")
        verdicts = tuple(Verdict(**_members(Verdict._fields, each)) for each in whole["verdicts"])
        summary = Summary(**_members(Summary._fields, whole["summary"]))
    except _UNREADABLE:
        return None
    fits = tuple(verdict.move for verdict in verdicts) == past.moves
    return Review(verdicts, summary=summary) if fits else None


def reasons_of(past: PastGame) -> list[Reason]:
    """One for each move, or none if they were not stored, or cannot be read."""
    try:
        return [decode_reason(Fields(each)) if each else Reason() for each in _unpack(past.reasons)]
    except _UNREADABLE:
        return []


def _brief(reason: Reason) -> object:
    """Without the figures of a search that no words depend on, as they are most of its size."""
    if isinstance(reason, Outlook):
        reason = Outlook(score=int(reason.score * 100) / 100, proven=reason.proven)
    return 0 if reason == Reason() else encode_reason(reason)


def _pack(value: object) -> str:
    text = json.dumps(value, separators=(",", ":"))
    return base64.b64encode(zlib.compress(text.encode())).decode()


def _unpack(packed: str) -> Any:
    return json.loads(zlib.decompress(base64.b64decode(packed)))


def _members(names: tuple[str, ...], stored: dict[str, Any]) -> dict[str, Any]:
    return {name: _with_tuples(stored[name]) for name in names if name in stored}


def _with_tuples(value: object) -> object:
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value


def _encode(games: PastGames) -> dict[str, Any]:
    return {"games": [_encode_game(past) for past in games]}


def _encode_game(past: PastGame) -> dict[str, Any]:
    """Every change writes every game, so this is kept short, and leaves out what is empty."""
    encoded: dict[str, Any] = {
        "id": past.id,
        "day": past.day.isoformat(),
        "opponent": past.rival,
        "mark": past.mark,
        "moves": bytes(past.moves).hex(),
        "result": _RESULT_NAMES[past.result],
    }
    for name in (*_FLAGS, "mended", "reasons"):
        if value := getattr(past, name):
            encoded[name] = value
    if past.asked:
        encoded["asked"] = [
            {"mistake": mistake, "day": day and day.isoformat(), "was_right": was_right}
            for mistake, day, was_right in past.asked
        ]
    if past.findings:
        encoded["summary"], encoded["mistakes"], encoded["review"] = past.findings
    return encoded


def _decode(game: Game, data: Fields) -> PastGames:
    games = data.get("games", list)
    upgraded = map(_from_version_1, games) if data.version == 1 else games
    return tuple(_decode_game(game, Fields(each, "games")) for each in upgraded)


def _from_version_1(stored: Any) -> dict[str, Any]:
    """Its review was an earlier Coach's, and is made again. The summary serves until then."""
    data = Fields(stored, "games")
    try:
        moves = bytes(map(int, data.get("moves", str).split())).hex()
    except ValueError:
        raise FormatError('"moves" is not a list of moves') from None
    opponent = list(map(data.child("opponent").raw, Rival._fields))
    upgraded = {**stored, "moves": moves, "opponent": opponent}
    if "review" in data:
        mistakes = [list(map(each.raw, Mistake._fields)) for each in data.children("mistakes")]
        upgraded |= {"mistakes": mistakes, "review": ""}
    return upgraded


def _decode_game(game: Game, data: Fields) -> PastGame:
    """Its moves are only played through when it is opened, which keeps the launch quick."""
    rival, mark = data.each("opponent", str), data.get("mark", str)
    require(len(rival) == len(Rival._fields), '"opponent" is not a kind, a name and a face')
    require(mark in MARKS, '"mark" is unknown')
    require(data.get("result", str) in _RESULTS, '"result" is unknown')
    try:
        moves = tuple(bytes.fromhex(data.get("moves", str)))
    except ValueError:
        raise FormatError('"moves" is not a list of moves') from None
    findings = None
    if "review" in data:
        mistakes = tuple(_decode_mistake(each, moves) for each in data.get("mistakes", list))
        findings = Findings(data.get("summary", str), mistakes, data.get("review", str))
    asked = data.children("asked") if "asked" in data else ()
    return PastGame(
        game,
        data.get("id", str),
        _decode_day(data),
        Rival(rival[0], clean_name(rival[1]), rival[2]),
        "X" if mark == "X" else "O",
        moves,
        _RESULTS[data.get("result", str)],
        findings=findings,
        mended=tuple(data.each("mended", int)) if "mended" in data else (),
        asked=tuple(_decode_asked(each, moves) for each in asked),
        reasons=data.get("reasons", str) if "reasons" in data else "",
        **{name: data.get(name, bool) for name in _FLAGS if name in data},
    )


def _decode_asked(data: Fields, moves: tuple[int, ...]) -> Asked:
    day = _decode_day(data) if "day" in data else None
    return Asked(_decode_mistake(data.raw("mistake"), moves), day, data.get("was_right", bool))


def _decode_mistake(stored: Any, moves: tuple[int, ...]) -> Mistake:
    is_whole = isinstance(stored, list) and list(map(type, stored)) == [int, str, int]
    require(is_whole and 0 <= stored[0] < len(moves), "a mistake is at no move")
    return Mistake(*stored)


def _decode_day(data: Fields) -> date:
    try:
        return date.fromisoformat(data.get("day", str))
    except ValueError:
        raise FormatError('"day" is not a date') from None


def _codec(game: Game) -> Codec[PastGames]:
    noun = f"list of {game.name} games"
    return enveloped(noun, "noughts-history", 2, _encode, partial(_decode, game), sort_keys=True)


HISTORY, ULTIMATE_HISTORY = _codec(NOUGHTS), _codec(ULTIMATE)
