"""The flags that `train` and `compare` share, and how each one's value is read."""

import re
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from typing import Any, NamedTuple

from game.cli.paths import output_path
from game.lab.recipes import RECIPES
from game.lab.settings import SWITCHES


def whole(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r:.40} is not a whole number") from None


def number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r:.40} is not a number, such as 1.5") from None


def _on(text: str) -> bool:
    if (word := text.strip().lower()) not in ("on", "off"):
        raise ArgumentTypeError(f"{text!r:.40} is neither on nor off")
    return word == "on"


def _recipe(text: str) -> str:
    if (name := text.strip().lower()) not in RECIPES:
        raise ArgumentTypeError(f"there is no recipe {text!r:.40}; choose {', '.join(RECIPES)}")
    return name


def _sizes(text: str) -> tuple[int, ...]:
    return tuple(whole(size) for size in re.split("[,xX×]", text))


class Flag(NamedTuple):
    read: Callable[[str], Any]
    metavar: str
    about: str


FLAGS = {
    "recipe": Flag(_recipe, "|".join(RECIPES), "default: swift"),
    "seed": Flag(whole, "N", "default: a fresh one, which is reported"),
    "generations": Flag(whole, "N", "stop at or past this generation"),
    "seconds": Flag(number, "S", "stop after this long"),
    "out": Flag(output_path, "FILE", "write the champion as a net file"),
    "run": Flag(output_path, "FILE", "checkpoint here, and resume if it exists"),
    "log": Flag(output_path, "FILE", "write a CSV row for each generation"),
    "workers": Flag(whole, "N", "cores to use; changes no result"),
    "population": Flag(whole, "N", "individuals in a generation"),
    "clones": Flag(whole, "N", "how many of the best are copied unchanged"),
    "mutation": Flag(number, "X", "a multiple of the recipe's default"),
    "hidden": Flag(_sizes, "N[,N...]", "27,9 for classic; else a multiple of 8"),
    **{switch: Flag(_on, "on|off", f"off: {effect}") for switch, effect in SWITCHES.items()},
}


def dashed(name: str) -> str:
    return name.replace("_", "-")


def add_training_flags(command: ArgumentParser, **helps: str) -> None:
    """`helps` replace the usual help of the flags that they name."""
    for name, (read, metavar, about) in FLAGS.items():
        command.add_argument(
            f"--{dashed(name)}", type=read, metavar=metavar, help=helps.get(name, about)
        )
