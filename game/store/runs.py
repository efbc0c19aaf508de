"""The run format: a checkpoint from which training goes on, gene for gene."""

import base64
import math
import zlib
from dataclasses import asdict
from typing import Any

import numpy as np

from game.core.errors import FormatError
from game.lab.achievements import TITLES, Achievement
from game.lab.boards import BOUND, GRID, Floats
from game.lab.layered import Layered
from game.lab.paper import folded_paper
from game.lab.population import Body, Specimen
from game.lab.recipes import MAX_GENES, MAX_POPULATION, MAX_SYMMETRIC_NEURONS, Settings
from game.lab.run import UNIT, Attempt, Point, Run, examine
from game.lab.symmetric import COPIES, Symmetric
from game.noughts.exam import BLOCK_SIZES, PERFECT_SCORE
from game.store.envelope import Fields, checked, enveloped, require

_MAX_ACHIEVEMENTS = 200
_MAX_POINTS = 10_000


def _encode(run: Run) -> dict[str, Any]:
    return {
        "settings": asdict(run.settings),
        "generation": run.generation,
        "seconds": run.seconds,
        "population": {
            "count": len(run.ranking),
            **_encode_genes(run.population.body, run.population.genes[run.ranking]),
        },
        "importance": run.importance.astype(np.int64).tolist(),
        "champion": _encode_specimen(run.champion),
        "attempt": {
            "best": _encode_specimen(run.attempt.best),
            "started": run.attempt.started,
            "failures": run.attempt.failures,
        },
        "history": run.history,
        "achievements": [
            {**achievement._asdict(), "specimen": _encode_specimen(achievement.specimen)}
            for achievement in run.achievements
        ],
    }


def _decode(data: Fields) -> Run:
    settings = _decode_settings(data.child("settings"))
    count = data.child("population").get("count", int)
    require(2 <= count <= MAX_POPULATION, "its population is out of range")
    body, genes = _decode_genes(data.child("population"), settings, count)
    importance = np.array(data.each("importance", int), dtype=np.float64)
    require(len(importance) == folded_paper().size, '"importance" has the wrong length')
    require(abs(importance.mean() - UNIT) <= 1, '"importance" has the wrong mean')
    history = [_decode_point(point) for point in data.each("history", list)]
    require(1 <= len(history) <= _MAX_POINTS, '"history" has the wrong length')
    achievements = data.children("achievements")
    require(len(achievements) <= _MAX_ACHIEVEMENTS, "it has too many achievements")
    attempt, population = data.child("attempt"), body.population(genes)
    return Run(
        settings,
        population,
        population.sit(importance, False, 1),
        np.arange(count),
        importance,
        Attempt(
            _decode_specimen(attempt.child("best"), settings),
            attempt.get("started", int),
            attempt.get("failures", int),
        ),
        _decode_specimen(data.child("champion"), settings),
        data.get("generation", int),
        data.get("seconds", float),
        history,
        [_decode_achievement(each, settings) for each in achievements],
    )


def _decode_settings(data: Fields) -> Settings:
    return Settings(
        data.get("recipe", str),
        data.get("seed", int),
        data.get("population", int),
        data.get("clones", int),
        data.get("mutation", float),
        tuple(data.each("hidden", int)),
    )


def _decode_point(point: list[object]) -> Point:
    require(len(point) == len(Point._fields), 'a point of "history" has the wrong length')
    generation, high = (checked(number, int, "history") for number in point[:2])
    average = checked(point[2], float, "history")
    require(max(high, average) <= PERFECT_SCORE, 'a score in "history" is out of range')
    return Point(generation, high, average)


def _decode_achievement(data: Fields, settings: Settings) -> Achievement:
    kind = data.get("kind", str)
    require(kind in TITLES, "an achievement is of an unknown kind")
    specimen = _decode_specimen(data.child("specimen"), settings)
    require(kind != "age" or data.get("number", int) <= len(BLOCK_SIZES), "an age is too high")
    return Achievement(kind, data.get("number", int), data.get("generation", int), specimen)


def _encode_specimen(specimen: Specimen) -> dict[str, Any]:
    return {"generation": specimen.generation, **_encode_genes(specimen.body, specimen.genome)}


def _decode_specimen(data: Fields, settings: Settings) -> Specimen:
    """No score is stored: each net sits the exam again."""
    body, genes = _decode_genes(data, settings, 1)
    return examine(body, genes[0], data.get("generation", int))


def _encode_genes(body: Body, genes: Floats) -> dict[str, Any]:
    packed = zlib.compress((genes * GRID).astype("<i2").tobytes(), level=1)
    shapes = {"shapes": body.shapes} if isinstance(body, Symmetric) else {}
    return {**shapes, "genes": base64.b64encode(packed).decode()}


def _decode_genes(data: Fields, settings: Settings, count: int) -> tuple[Body, Floats]:
    body: Body = Layered(settings.hidden)
    if settings.recipe != "classic":
        shapes = data.get("shapes", str)
        require(shapes and set(shapes) <= set(COPIES), '"shapes" has an unknown letter')
        body = Symmetric(shapes)
        require(body.hidden <= MAX_SYMMETRIC_NEURONS, "a net has too many neurons")
    size = count * math.prod(body.genome_shape)
    require(size <= MAX_GENES, "it has too many genes")
    try:
        # The limit keeps a small file from asking for a huge amount of memory.
        raw = zlib.decompressobj().decompress(
            base64.b64decode(data.get("genes", str)), 2 * size + 1
        )
    except (ValueError, zlib.error):
        raise FormatError('"genes" cannot be unpacked') from None
    require(len(raw) == 2 * size, '"genes" has the wrong length')
    genes = (np.frombuffer(raw, "<i2") / GRID).astype(np.float32).reshape(count, *body.genome_shape)
    require(np.abs(genes).max() <= BOUND, "a gene is out of range")
    if isinstance(body, Symmetric):
        tied = np.take_along_axis(genes, body.ties[None], axis=2)
        require(np.array_equal(genes, tied), "a group does not keep its shape")
    return body, genes


RUN = enveloped("lab run", "noughts-run", 1, _encode, _decode)
