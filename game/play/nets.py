"""A net of either game: as a file, and as a player."""

import json
import logging
import os
from pathlib import Path
from typing import Any

from game.core.errors import FormatError, wrong_kind
from game.core.text import parse_json, plural, read_file
from game.noughts.agents.neural import NetAgent
from game.noughts.net import file as noughts_file
from game.noughts.net.network import Net
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.ultimate import file as ultimate_file
from game.ultimate.agents import SearchAgent
from game.ultimate.net import UltimateNet

AnyNet = Net | UltimateNet
MAX_BYTES = 32 * 2**20
_WEIGHTS = {"weights", "neurons"}  # With one of these keys it is a bare net, even if it has "net".


def game_of_net(net: AnyNet) -> Game:
    return ULTIMATE if isinstance(net, UltimateNet) else NOUGHTS


def net_agent(net: AnyNet, nodes: int | None = None) -> NetAgent | SearchAgent:
    """An Ultimate net searches `nodes` positions a move, or else its own budget, or else Hard's."""
    if isinstance(net, Net):
        return NetAgent(net)
    nodes = net.nodes if nodes is None else nodes
    return SearchAgent(net) if nodes is None else SearchAgent(net, nodes)


def reach(agent: NetAgent | SearchAgent) -> str:
    """How far a net searches, as a sentence."""
    if isinstance(agent, SearchAgent) and agent.nodes:
        return f"Searches {plural(agent.nodes, 'position')} a move."
    return "Looks one move ahead."


def notice_of(net: AnyNet) -> str:
    """A sentence on what was ignored in the net's file, or "" if nothing was."""
    return f"{net.name}: {net.notice}." if isinstance(net, UltimateNet) and net.notice else ""


def load_net(path: str | os.PathLike[str]) -> AnyNet:
    """Read a net file. A net without a name takes the file's."""
    path = as_path(path)
    try:
        net = parse_net(read_file(path, MAX_BYTES))
    except FormatError as error:
        raise type(error)(f"cannot use {path.name or path} as a net: {error}") from None
    net = net.named(path.stem)
    if notice := notice_of(net):
        logging.getLogger("game").warning(notice)  # Standard error, unless the caller redirects it.
    return net


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise wrong_kind("path", "the name of a file", path)
    return Path(os.path.expanduser(os.fsdecode(path)))


def parse_net(content: bytes | str) -> AnyNet:
    if len(content) > MAX_BYTES:
        raise FormatError(f"it is larger than the limit of {MAX_BYTES // 2**20} MB")
    try:
        return net_from_json(parse_json(content))
    except FormatError:
        if b"def move(" not in (content if isinstance(content, bytes) else ascii(content).encode()):
            raise
        raise FormatError("it looks like a bot, which plays from a file that ends in .py") from None


def dump_net(net: AnyNet) -> str:
    return json.dumps(net_to_json(net), separators=(",", ":")) + "\n"


def net_from_json(document: object) -> AnyNet:
    """Either game's net, bare or wrapped as {"net": ...}. A 3×3 one need not name its format."""
    if isinstance(document, dict) and "net" in document and not _WEIGHTS & document.keys():
        document = document["net"]
        if isinstance(document, str):
            document = parse_json(document)
    if isinstance(document, dict) and (
        document.get("format") == ultimate_file.FORMAT
        or ("big_board" in document and "weights" not in document)
    ):
        return ultimate_file.net_from_json(document)
    return noughts_file.net_from_json(document)


def net_to_json(net: AnyNet) -> dict[str, Any]:
    if isinstance(net, UltimateNet):
        return ultimate_file.net_to_json(net)
    return noughts_file.net_to_json(net)
