"""The JSON wrapper that gives each save a format, a version and a checksum."""

import json
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from game.core.errors import FormatError, NewerVersionError, NoughtsError
from game.core.text import parse_json

T = TypeVar("T")
_LARGEST = 2**64


@dataclass(frozen=True)
class Codec(Generic[T]):
    """How one kind of save turns into bytes and back. `load` raises only FormatError."""

    noun: str  # Completes "The saved ...".
    dump: Callable[[T], bytes]
    load: Callable[[bytes], T]


class Fields:
    """A JSON object whose members are checked as they are read. `version` is its file's."""

    def __init__(self, value: object, place: str = "data", version: int = 0) -> None:
        if not isinstance(value, dict):
            raise FormatError(f'"{place}" is not an object')
        self._members: dict[str, Any] = value
        self.version = version

    def __contains__(self, key: str) -> bool:
        return self._members.get(key) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def raw(self, key: str) -> object:
        return self._members.get(key)

    def get(self, key: str, kind: type[T]) -> T:
        return checked(self._members.get(key), kind, key)

    def each(self, key: str, kind: type[T]) -> list[T]:
        return [checked(item, kind, key) for item in self.get(key, list)]

    def child(self, key: str) -> "Fields":
        return Fields(self._members.get(key), key, self.version)

    def children(self, key: str) -> list["Fields"]:
        return [Fields(item, key, self.version) for item in self.get(key, list)]


def checked(value: object, kind: type[T], key: str) -> T:
    """The value, if it is of this kind. No saved number is negative or beyond 64 bits."""
    if isinstance(value, int | float) and not 0 <= value < _LARGEST:
        raise FormatError(f'"{key}" is out of range')
    if kind is float and type(value) is int:
        value = float(value)
    if type(value) is not kind:
        raise FormatError(f'"{key}" is missing or of the wrong type')
    return value


def require(condition: object, problem: str) -> None:
    if not condition:
        raise FormatError(problem)


def enveloped(
    noun: str,
    name: str,
    version: int,
    encode: Callable[[T], dict[str, Any]],
    decode: Callable[[Fields], T],
    sort_keys: bool = False,
) -> Codec[T]:
    """With `sort_keys`, the checksum's text is also the file's, which halves the time to save."""

    def dump(value: T) -> bytes:
        data = encode(value)
        checked = _as_json(data, sort_keys=True)
        head = f'"format":"{name}","version":{version},"checksum":{zlib.crc32(checked)}'
        text = checked if sort_keys else _as_json(data, sort_keys=False)
        return b'{%b,"data":%b}\n' % (head.encode(), text)

    def load(content: bytes) -> T:
        document = parse_json(content)
        if not isinstance(document, dict) or document.get("format") != name:
            raise FormatError(f'it does not say "format": "{name}"')
        fields = Fields(document)
        if fields.get("version", int) > version:
            raise NewerVersionError("it comes from a newer version of the game")
        data = Fields(fields.raw("data"), version=document["version"])
        if "checksum" in fields:
            require(document["checksum"] == _checksum(document["data"]), "its checksum is wrong")
        try:
            return decode(data)
        except NewerVersionError:
            raise
        except NoughtsError as error:
            raise FormatError(str(error)) from None

    return Codec(noun, dump, load)


def _as_json(data: object, sort_keys: bool) -> bytes:
    return json.dumps(data, sort_keys=sort_keys, separators=(",", ":")).encode()


def _checksum(data: object) -> int:
    try:
        return zlib.crc32(_as_json(data, sort_keys=True))
    except RecursionError:
        raise FormatError("its JSON is nested too deeply") from None
