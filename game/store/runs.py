"""The run format: a checkpoint from which training goes on, gene for gene."""

import base64
import math
import zlib
from functools import partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.core.errors import FormatError, NewerVersionError
from game.core.net_parts import read_provenance
from game.core.text import clean_name
from game.lab import ancestry
from game.lab.achievements import TITLES, Achievement
from game.lab.ancestry import Looks
from game.lab.genomes.genome import BOUND, GRID, Floats, Genome
from game.lab.individual import Attempt, Individual
from game.lab.provenance import MOST_TUNINGS, Origin, unrepeatable
from game.lab.recipes import RECIPES
from game.lab.run import Cohort, Run, ScorePoint, Tuning
from game.lab.scorers.scorer import Memory
from game.lab.settings import MAX_GENES, MAX_POPULATION, SWITCHES, Settings
from game.noughts.exam import BLOCK_SIZES, PERFECT_SCORE
from game.store.envelope import Fields, checked, enveloped, require

N = TypeVar("N", bound=np.generic)

_MAX_ACHIEVEMENTS = 200
_MAX_POINTS = 10_000
_MAX_MEMORY = 1_000_000
_LONGEST_CHANGE = 200


def _encode(run: Run) -> dict[str, Any]:
    population, looks, ranking = run.cohort
    return {
        "settings": run.settings.as_json(),
        "origin": run.origin,
        "generation": run.generation,
        "seconds": run.seconds,
        "population": {
            "count": len(ranking),
            **_encode_nets(population.genome, population.genes[ranking], looks[ranking]),
        },
        "scorer": {name: _pack(array, "<i4") for name, array in run.scorer.memory.items()},
        "champion": _encode_individual(run.champion),
        "attempt": {"best": _encode_individual(run.attempt.best), "failures": run.attempt.failures},
        "history": run.history,
        "last_run": run.last_run,
        "tunings": [tuning._asdict() for tuning in run.tunings],
        "achievements": [
            {
                "kind": kind,
                "number": number,
                "generation": generation,
                "specimen": _encode_individual(individual),
            }
            for kind, number, generation, individual in run.achievements
        ],
    }


def _decode(data: Fields) -> Run:
    """Version 2 has no origin or provenance.

    Version 1 also has `importance` in place of `scorer`, and no looks, tunings or last run.
    """
    settings = _decode_settings(data.child("settings"))
    count = data.child("population").get("count", int)
    require(2 <= count <= MAX_POPULATION, "its population is out of range")
    genome, genes, looks = _decode_nets(data.child("population"), settings, count)
    history = _decode_points(data, "history")
    require(history, '"history" is empty')
    achievements = data.children("achievements")
    require(len(achievements) <= _MAX_ACHIEVEMENTS, "it has too many achievements")
    tunings = data.children("tunings") if data.version > 1 else []
    attempt = data.child("attempt")
    origin = read_provenance(data.raw("origin")) if data.version > 2 else None
    origin = origin or _older_origin(data, settings)
    individual = partial(_decode_individual, settings=settings, origin=origin)
    return Run(
        settings,
        Cohort(genome.population(genes), looks, np.arange(count)),
        RECIPES[settings.recipe].scorer().recalling(_decode_memory(data)),
        Attempt(individual(attempt.child("best")), attempt.get("failures", int)),
        individual(data.child("champion")),
        data.get("generation", int),
        data.get("seconds", float),
        history,
        [_decode_achievement(each, individual(each.child("specimen"))) for each in achievements],
        [
            Tuning(
                each.get("generation", int), clean_name(each.get("change", str), _LONGEST_CHANGE)
            )
            for each in tunings[-MOST_TUNINGS:]
        ],
        _decode_points(data, "last_run") if data.version > 1 else [],
        origin,
    )


def _older_origin(data: Fields, settings: Settings) -> Origin:
    """The origin of a save that has none: its last settings, if the run never changed course."""
    was_carried_over = any(
        each.raw("kind") in ("perfect", "smaller")
        and each.raw("generation") != each.child("specimen").raw("generation")
        for each in data.children("achievements")
    )
    if data.raw("tunings") == [] and not was_carried_over:
        return settings.as_json()
    return unrepeatable(settings.as_json(), "an earlier release did not record all of its course")


def _decode_settings(data: Fields) -> Settings:
    if (recipe := data.get("recipe", str)) not in RECIPES:
        raise NewerVersionError(f"this version of the game has no recipe {recipe!r:.40}")
    return Settings(
        recipe,
        data.get("seed", int),
        data.get("population", int),
        data.get("clones", int),
        data.get("mutation", float),
        tuple(data.each("hidden", int)),
        **{switch: data.get(switch, bool) for switch in SWITCHES if switch in data},
    )


def _decode_memory(data: Fields) -> Memory:
    if data.version == 1:
        importance = np.array(data.each("importance", int), dtype=np.float64)
        return {"importance": importance.clip(0, 2**31 - 1).astype(np.int32)}
    scorer = data.child("scorer")
    return {
        name: _unpack(scorer, name, np.dtype(np.int32), _MAX_MEMORY)
        for name in data.get("scorer", dict)
    }


def _decode_points(data: Fields, key: str) -> list[ScorePoint]:
    rows, points = data.each(key, list), []
    require(len(rows) <= _MAX_POINTS, f'"{key}" is too long')
    for row in rows:
        require(len(row) == len(ScorePoint._fields), f'a point of "{key}" has the wrong length')
        generation, level = checked(row[0], int, key), checked(row[1], float, key)
        average = None if row[2] is None else checked(row[2], float, key)
        require(max(level, average or 0) <= PERFECT_SCORE, f'a score in "{key}" is out of range')
        points.append(ScorePoint(generation, row[1], average))
    return points


def _decode_achievement(data: Fields, individual: Individual) -> Achievement:
    kind = data.get("kind", str)
    require(kind in TITLES, "an achievement is of an unknown kind")
    require(kind != "age" or data.get("number", int) <= len(BLOCK_SIZES), "an age is too high")
    return Achievement(kind, data.get("number", int), data.get("generation", int), individual)


def _encode_individual(individual: Individual) -> dict[str, Any]:
    nets = _encode_nets(individual.genome, individual.genes, individual.look)
    return {"generation": individual.generation, "provenance": individual.provenance, **nets}


def _decode_individual(data: Fields, settings: Settings, origin: Origin) -> Individual:
    """No score is stored: each net is measured again."""
    genome, (genes,), (look,) = _decode_nets(data, settings, 1)
    standing = RECIPES[settings.recipe].assess(genome, genes)
    generation = data.get("generation", int)
    provenance = read_provenance(data.raw("provenance")) or {**origin, "generation": generation}
    return Individual(genome, genes, look, generation, standing, provenance)


def _encode_nets(genome: Genome, genes: Floats, looks: Looks) -> dict[str, Any]:
    shapes = {"shapes": genome.layout} if genome.layout else {}
    return {**shapes, "genes": _pack(genes * GRID, "<i2"), "looks": _pack(looks, "u1")}


def _decode_nets(data: Fields, settings: Settings, count: int) -> tuple[Genome, Floats, Looks]:
    genome = RECIPES[settings.recipe].genome(settings.hidden)
    genome = genome.with_layout(data.get("shapes", str) if "shapes" in data else "")
    size = count * math.prod(genome.shape)
    require(size <= MAX_GENES, "it has too many genes")
    units = _unpack(data, "genes", np.dtype(np.int16), size)
    require(len(units) == size, '"genes" has the wrong length')
    require(np.abs(units.astype(np.int32)).max() <= BOUND * GRID, "a gene is out of range")
    genes = (units / GRID).astype(np.float32).reshape(count, *genome.shape)
    require(genome.admits(genes), "a pattern does not keep its shape")
    looks = ancestry.founders(np.arange(count), genome.patches)
    if data.version > 1:
        stored = _unpack(data, "looks", looks.dtype, looks.size)
        require(stored.size == looks.size, '"looks" has the wrong length')
        looks = stored.reshape(looks.shape)
    return genome, genes, looks


def _pack(array: NDArray[Any], kind: str) -> str:
    return base64.b64encode(zlib.compress(array.astype(kind).tobytes(), level=1)).decode()


def _unpack(data: Fields, key: str, kind: np.dtype[N], most: int) -> NDArray[N]:
    try:
        # The limit keeps a small file from asking for a huge amount of memory.
        packed, limit = base64.b64decode(data.get(key, str)), (most + 1) * kind.itemsize
        raw = zlib.decompressobj().decompress(packed, limit)
        return np.frombuffer(raw, kind.newbyteorder("<")).astype(kind)
    except (ValueError, zlib.error):
        raise FormatError(f'"{key}" cannot be unpacked') from None


RUN = enveloped("lab run", "noughts-run", 3, _encode, _decode)
