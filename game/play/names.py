"""Names for players that would otherwise share one."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import count, takewhile
from pathlib import Path

from game.core.text import MAX_NAME_LENGTH, clean_name
from game.play.bots.file import BotFile

_SHORT, _KEPT = 16, 11  # Characters: in a label that is left whole, and kept of a longer one.
_WORD = re.compile(r"[^\W_]+")


def distinct_names(names: Sequence[str], files: Sequence[BotFile | None]) -> list[str]:
    """The names, with no two alike. A bot that shares one is labelled by where its file is."""
    groups: dict[str, list[int]] = {}
    for index, name in enumerate(names):
        groups.setdefault(name.casefold(), []).append(index)
    names = list(names)
    for group in (group for group in groups.values() if len(group) > 1):
        bots = {index: file for index in group if (file := files[index])}
        labels = dict(zip(bots, _labels(list(bots.values())), strict=True))
        for index, label in labels.items():
            is_own_name = label == bots[index].path.stem and _is_named_by_file(bots[index])
            short = telling_part(label, labels.values())
            parts = short, _place_in_hand_in(bots[index], bots.values()), names[index]
            names[index] = short if is_own_name else " / ".join(filter(None, parts))
    taken: set[str] = set()
    for index, name in enumerate(names):
        numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
        names[index] = next(each for each in numbered if each.casefold() not in taken)
        taken.add(names[index].casefold())
    return names


def short_paths(files: Sequence[BotFile]) -> dict[Path, str]:
    """For each file, as much of its path as tells it from the others, in little room."""
    paths = {file.path: (file.within or file.label).split("/") for file in files}
    firsts = {parts[0] for parts in paths.values()}
    short = {}
    for file in files:
        first, *rest = paths[file.path]
        if len(rest) > 1:
            rest = [_place_in_hand_in(file, files) or f"…/{rest[-1]}"]
        short[file.path] = "/".join([telling_part(first, firsts), *rest])
    return short


def telling_part(label: str, labels: Collection[str]) -> str:
    """A long label, cut down to the words around the place where it differs from the others.

    >>> labels = ["week-6-noughts-and-crosses-bot-g", "week-6-noughts-and-crosses-bot-h"]
    >>> labels += ["Pupil A_101_assignsubmission_file", "Pupil B_102_assignsubmission_file"]
    >>> [telling_part(label, labels) for label in labels]
    ['…bot-g', '…bot-h', 'Pupil A_101…', 'Pupil B_102…']
    """
    others = [each for each in labels if each != label]
    words = [word.span() for word in _WORD.finditer(label)]
    if len(label) <= _SHORT or not (others and words):
        return clean_name(label)
    differs = min(len(label) - 1, max(_shared_start(label, each) for each in others))
    shared_end = max(_shared_start(label[::-1], each[::-1]) for each in others)
    needed = max(differs + 1, len(label) - shared_end)
    end = next((end for _, end in words if end >= needed), len(label))
    starts = [0, *(start for start, _ in words if start <= differs)]
    start = next((start for start in starts if end - start <= _KEPT), starts[-1])
    if differs - start >= _SHORT:  # Deep in one long word.
        start = differs - _SHORT // 2
    if end > (limit := start + MAX_NAME_LENGTH - 2):
        end = max((end for _, end in words if differs < end <= limit), default=limit)
    return "…" * (start > 0) + clean_name(label[start:end]) + "…" * (end < len(label))


def _shared_start(one: str, other: str) -> int:
    return len(list(takewhile(bool, map(str.__eq__, one, other))))


def _labels(files: Sequence[BotFile]) -> list[str]:
    """For each of these namesakes, the name of the folder that it was handed in as.

    Failing that, it is the name of its folder or its file, whichever it has to itself.
    """
    below = Counter(folder for file in files for folder in file.path.parents)
    stems = Counter(file.path.stem.casefold() for file in files)
    labels = []
    for file in files:
        path = file.path
        is_alone = below[path.parent] == 1 < below[path.parents[-1]]
        was_cut = len(path.stem) > MAX_NAME_LENGTH and stems[path.stem.casefold()] == 1
        if "/" in file.within:
            labels.append(file.hand_in.removesuffix(f"/{path.name}"))
        else:
            by_folder = is_alone or (_is_named_by_file(file) and not was_cut)
            labels.append(path.parent.name if by_folder else path.stem)
    return labels


def _place_in_hand_in(file: BotFile, files: Iterable[BotFile]) -> str:
    """What tells it from the others in its hand-in, such as "Version 2", or "" if it is alone."""
    paths = [each.path.with_suffix("").parts for each in files if each.hand_in == file.hand_in]
    shared = set.intersection(*map(set, paths))
    own = [part for part in file.path.with_suffix("").parts if part not in shared]
    return clean_name("/".join(own)) if "/" in file.within else ""


def _is_named_by_file(file: BotFile) -> bool:
    return clean_name(file.path.stem).strip().casefold() == file.name.casefold()
