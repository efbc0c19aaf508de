"""The saves behind Your games: every finished game, and the reviews of the latest."""

import base64
import json
import re
import zlib
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from game.core.errors import FormatError
from game.core.lines import MARKS
from game.core.results import Result
from game.core.text import clean_name
from game.core.verdicts import OPINION, Review, Summary, Verdict
from game.play import history
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.play.history import Findings, PastGame, PastGames, Place, Rival, Slip
from game.play.match import Match
from game.store.envelope import Codec, Fields, enveloped, require
from game.store.savefile import Notices, Save

_MOVES = re.compile(r"([0-9]{1,2}( [0-9]{1,2}){0,80})?")
_RESULTS = {str(result): result for result in Result}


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

    def enter(self, past: PastGame) -> None:
        self.files[past.game].update(partial(history.with_game, past=past))

    def enter_findings(self, past: PastGame, findings: Findings) -> None:
        self.files[past.game].update(
            partial(history.with_findings, game_id=past.id, findings=findings)
        )

    def enter_mended(self, place: Place) -> None:
        self.files[place.past.game].update(partial(history.with_mended, place=place))


def findings_of(past: PastGame, review: Review) -> Findings:
    errors = ((index, review.verdicts[index]) for index in sorted(review.errors(past.mark)))
    slips = (
        Slip(at, one.cause or "", one.turns or 0) for at, one in errors if one.cause != OPINION
    )
    whole = {
        "summary": review.summary._asdict(),
        "verdicts": [verdict._asdict() for verdict in review.verdicts],
    }
    packed = base64.b64encode(zlib.compress(json.dumps(whole, separators=(",", ":")).encode()))
    return Findings(review.summary.sentence, tuple(slips), packed.decode())


def review_of(past: PastGame) -> Review | None:
    """The review that was stored. None if there is none, or it cannot be read."""
    if not (past.findings and past.findings.packed):
        return None
    try:
        whole = json.loads(zlib.decompress(base64.b64decode(past.findings.packed)))
        verdicts = tuple(Verdict(**_members(Verdict._fields, each)) for each in whole["verdicts"])
        summary = Summary(**_members(Summary._fields, whole["summary"]))
    except (ValueError, TypeError, KeyError, zlib.error):
        return None
    fits = tuple(verdict.move for verdict in verdicts) == past.moves
    return Review(verdicts, summary=summary) if fits else None


def _members(names: tuple[str, ...], stored: dict[str, Any]) -> dict[str, Any]:
    return {name: _with_tuples(stored[name]) for name in names if name in stored}


def _with_tuples(value: object) -> object:
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value


def _encode(games: PastGames) -> dict[str, Any]:
    return {"games": [_encode_game(past) for past in games]}


def _encode_game(past: PastGame) -> dict[str, Any]:
    encoded = {
        "id": past.id,
        "day": past.day.isoformat(),
        "opponent": past.rival._asdict(),
        "mark": past.mark,
        "moves": " ".join(map(str, past.moves)),
        "result": str(past.result),
        "resigned": past.resigned,
        "assisted": past.assisted,
        "reverse": past.reverse,
        "mended": past.mended,
    }
    if findings := past.findings:
        mistakes = [slip._asdict() for slip in findings.slips]
        encoded |= {"summary": findings.summary, "mistakes": mistakes, "review": findings.packed}
    return encoded


def _decode(game: Game, data: Fields) -> PastGames:
    return tuple(_decode_game(game, each) for each in data.children("games"))


def _decode_game(game: Game, data: Fields) -> PastGame:
    """Its moves are only played through when it is opened, which keeps every save quick."""
    rival, mark, written = data.child("opponent"), data.get("mark", str), data.get("moves", str)
    require(mark in MARKS, '"mark" is unknown')
    require(_MOVES.fullmatch(written), '"moves" is not a list of moves')
    require(data.get("result", str) in _RESULTS, '"result" is unknown')
    try:
        day = date.fromisoformat(data.get("day", str))
    except ValueError:
        raise FormatError('"day" is not a date') from None
    moves = tuple(map(int, written.split()))
    return PastGame(
        game,
        data.get("id", str),
        day,
        Rival(rival.get("kind", str), clean_name(rival.get("name", str)), rival.get("face", str)),
        "X" if mark == "X" else "O",
        moves,
        _RESULTS[data.get("result", str)],
        data.get("resigned", bool),
        data.get("assisted", bool),
        data.get("reverse", bool),
        _decode_findings(data, len(moves)) if "review" in data else None,
        tuple(data.each("mended", int)),
    )


def _decode_findings(data: Fields, moves: int) -> Findings:
    slips = tuple(
        Slip(each.get("at", int), each.get("cause", str), each.get("turns", int))
        for each in data.children("mistakes")
    )
    require(all(slip.at < moves for slip in slips), "a mistake is at no move")
    return Findings(data.get("summary", str), slips, data.get("review", str))


def _codec(game: Game) -> Codec[PastGames]:
    noun = f"list of {game.name} games"
    return enveloped(noun, "noughts-history", 1, _encode, partial(_decode, game))


HISTORY, ULTIMATE_HISTORY = _codec(NOUGHTS), _codec(ULTIMATE)
