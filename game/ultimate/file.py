"""The Ultimate net file. See docs/formats.md."""

from typing import Any

import numpy as np

from game.core.errors import FormatError, NewerVersionError
from game.core.net_parts import read_list, read_numbers, read_provenance
from game.core.text import clean_name, plural
from game.ultimate.net import BIG_BOARD, INPUTS, OUTPUTS, UltimateNet, Weights
from game.ultimate.search import MAX_NODES

FORMAT = "noughts-ultimate-net"
VERSION = 1
MAX_NEURONS = 64
MAX_MAGNITUDE = 1000.0  # No score made of such numbers can overflow.


def net_to_json(net: UltimateNet) -> dict[str, Any]:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "name": net.name,
        "neurons": net.neurons.tolist(),
        "outputs": net.outputs.tolist(),
        "big_board": net.big_board.tolist(),
    }
    if net.nodes is not None:
        document["nodes"] = net.nodes
    if net.provenance:
        document["provenance"] = net.provenance
    return document


def net_from_json(document: object) -> UltimateNet:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise FormatError(f'an Ultimate net is a JSON object that says "format": "{FORMAT}"')
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise FormatError('its "version" is missing, or not a whole number from 1')
    if version > VERSION:
        raise NewerVersionError("it comes from a newer version of the game")
    for key in ("neurons", "outputs", "big_board"):
        if key not in document:
            raise FormatError(f'it has no "{key}"')
    neurons, outputs = (read_list(document[key], f'"{key}"') for key in ("neurons", "outputs"))
    if not 1 <= len(neurons) <= MAX_NEURONS:
        raise FormatError(f"it has {len(neurons):,} neurons; a net holds 1 to {MAX_NEURONS}")
    if len(outputs) != len(OUTPUTS):
        raise FormatError(f"it has {plural(len(outputs), 'output')}, expected {len(OUTPUTS)}")
    name = document.get("name")
    return UltimateNet(
        _matrix(neurons, "neuron", len(INPUTS) + 1),
        _matrix(outputs, "output", len(INPUTS) + 1 + len(neurons)),
        read_numbers(document["big_board"], len(BIG_BOARD), '"big_board"', "weight", MAX_MAGNITUDE),
        clean_name(name).strip() if isinstance(name, str) else "",
        read_provenance(document.get("provenance")),
        *_read_nodes(document.get("nodes")),
    )


def _read_nodes(value: Any) -> tuple[int | None, str]:
    """The net's search budget, if it has a valid one, and a notice if it has an invalid one."""
    if value is None:
        return None, ""
    if type(value) in (int, float) and 0 <= value <= MAX_NODES and value == int(value):
        return int(value), ""
    return None, f'its "nodes" is ignored, as it is not a whole number from 0 to {MAX_NODES:,}'


def _matrix(rows: list[Any], noun: str, width: int) -> Weights:
    return np.array(
        [
            read_numbers(row, width, f"{noun} {index}", "weight", MAX_MAGNITUDE)
            for index, row in enumerate(rows)
        ]
    )
