"""The Ultimate net file. See docs/formats.md."""

from typing import Any

import numpy as np

from game.core.errors import FormatError, NewerVersionError
from game.core.numbers import read_list, read_numbers
from game.core.text import clean_name
from game.ultimate.net import BIG_BOARD, OUTPUTS, PATTERN, UltimateNet

FORMAT = "noughts-ultimate-net"
VERSION = 1
MAX_PATTERNS = 256
MAX_MAGNITUDE = 1000.0  # No score made of such numbers can overflow.


def net_to_json(net: UltimateNet) -> dict[str, Any]:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "name": net.name,
        "patterns": net.patterns.tolist(),
        "biases": net.biases.tolist(),
        "big_board": net.big_board.tolist(),
    }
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
    for key in ("patterns", "biases", "big_board"):
        if key not in document:
            raise FormatError(f'it has no "{key}"')
    rows = read_list(document["patterns"], '"patterns"')
    if not 1 <= len(rows) <= MAX_PATTERNS:
        raise FormatError(f"it has {len(rows):,} patterns; a net holds 1 to {MAX_PATTERNS}")
    patterns = [
        read_numbers(row, PATTERN, f"pattern {index}", "weight", MAX_MAGNITUDE)
        for index, row in enumerate(rows)
    ]
    name, provenance = document.get("name"), document.get("provenance")
    return UltimateNet(
        np.array(patterns),
        read_numbers(document["biases"], len(OUTPUTS), '"biases"', "number", MAX_MAGNITUDE),
        read_numbers(document["big_board"], len(BIG_BOARD), '"big_board"', "weight", MAX_MAGNITUDE),
        clean_name(name).strip() if isinstance(name, str) else "",
        provenance if isinstance(provenance, dict) else None,
    )
