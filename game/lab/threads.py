"""Sharing a population's scoring among threads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

T = TypeVar("T")


def slices(count: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, count, size)]


def in_threads(work: Callable[[slice], T], count: int, workers: int, at_least: int = 1) -> list[T]:
    """`work` on consecutive parts of range(count), one for each worker, in order.

    NumPy lets go of the interpreter lock while it computes, so threads do run side by side.
    Parts smaller than `at_least` would cost more to hand over than to do.
    """
    first, *rest = slices(count, max(at_least, -(-count // workers)))
    futures = [_threads(workers - 1).submit(work, part) for part in rest]
    return [work(first), *(future.result() for future in futures)]


@cache
def _threads(count: int) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(count, thread_name_prefix="scoring")
