"""The net file: netttt's JSON, plus a version and a name. See docs/formats.md."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.errors import FormatError, NewerVersionError
from game.core.net_parts import read_list, read_numbers, read_provenance
from game.core.text import clean_name, parse_json, plural
from game.noughts.net.network import INPUTS, Net

FORMAT = "noughts-net"
VERSION = 1
MAX_HIDDEN_LAYERS = 16
MAX_LAYER_NEURONS = 2048
MAX_WEIGHTS = 250_000
MAX_MAGNITUDE = 1e100  # No sum of such numbers can overflow.


def net_to_json(net: Net) -> dict[str, Any]:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "name": net.name,
        "thresholds": [*(layer.tolist() for layer in net.thresholds), [None]],
        "weights": [*(layer.tolist() for layer in net.weights), [[]]],
    }
    return {**document, "provenance": net.provenance} if net.provenance else document


def net_from_json(document: object) -> Net:
    if isinstance(document, dict) and "weights" not in document and "net" in document:
        document = document["net"]
        if isinstance(document, str):
            document = parse_json(document)
    if not isinstance(document, dict):
        raise FormatError('a net is a JSON object with "thresholds" and "weights"')
    _check_version(document)
    for key in ("thresholds", "weights"):
        if key not in document:
            raise FormatError(f'it has no "{key}"')
    thresholds = read_list(document["thresholds"], '"thresholds"')
    weights = read_list(document["weights"], '"weights"')
    sizes = _layer_sizes(thresholds)
    if len(weights) != len(sizes):
        raise FormatError(
            f'"weights" has {plural(len(weights), "layer")}, but "thresholds" has {len(sizes)}'
        )
    if weights[-1] != [[]]:
        raise FormatError(f"layer {len(sizes) - 1} is the output, so its weights must be [[]]")
    name = document.get("name")
    return Net(
        tuple(
            _numbers(thresholds[layer], size, f"layer {layer}", "threshold")
            for layer, size in enumerate(sizes[:-1])
        ),
        tuple(
            _matrix(weights[layer], layer, *shape) for layer, shape in enumerate(pairwise(sizes))
        ),
        clean_name(name).strip() if isinstance(name, str) else "",
        read_provenance(document.get("provenance")),
    )


def _check_version(document: dict[str, Any]) -> None:
    # Another program's "version" key is not ours to judge.
    kind, version = document.get("format"), document.get("version")
    if kind == "noughts-run":
        raise FormatError("it is a training run; write its champion with train --run FILE --out")
    if kind == FORMAT and isinstance(version, int) and version > VERSION:
        raise NewerVersionError("it comes from a newer version of the game")


def _layer_sizes(thresholds: list[Any]) -> list[int]:
    if len(thresholds) < 2:
        raise FormatError('"thresholds" needs at least an input layer and an output layer')
    if len(thresholds) - 2 > MAX_HIDDEN_LAYERS:
        raise FormatError(
            f"it has {len(thresholds) - 2:,} hidden layers; the limit is {MAX_HIDDEN_LAYERS}"
        )
    sizes = [
        len(read_list(row, f'layer {layer} of "thresholds"'))
        for layer, row in enumerate(thresholds)
    ]
    if sizes[0] != INPUTS:
        raise FormatError(f"layer 0 has {plural(sizes[0], 'threshold')}, expected {INPUTS}")
    if sizes[-1] != 1:
        raise FormatError(
            f"layer {len(sizes) - 1}, the output, has {sizes[-1]} neurons, expected 1"
        )
    for layer, size in enumerate(sizes):
        if not 1 <= size <= MAX_LAYER_NEURONS:
            raise FormatError(
                f"layer {layer} has {size:,} neurons; a layer holds 1 to {MAX_LAYER_NEURONS:,}"
            )
    count = sum(rows * columns for rows, columns in pairwise(sizes))
    if count > MAX_WEIGHTS:
        raise FormatError(f"it has {count:,} weights; the limit is {MAX_WEIGHTS:,}")
    return sizes


def _matrix(value: object, layer: int, height: int, width: int) -> NDArray[np.float64]:
    rows = read_list(value, f'layer {layer} of "weights"')
    if len(rows) != height:
        raise FormatError(
            f"layer {layer} has {plural(len(rows), 'row')} of weights, expected {height}"
        )
    return np.array(
        [_numbers(row, width, f"layer {layer}, row {i}", "weight") for i, row in enumerate(rows)]
    )


def _numbers(value: object, count: int, place: str, noun: str) -> NDArray[np.float64]:
    return read_numbers(value, count, place, noun, MAX_MAGNITUDE)
