"""How the coach's functions are compiled and cached."""

from collections.abc import Callable, Iterator
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast
from zlib import crc32

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def fingerprint(*patterns: str) -> int:
    """A checksum of the coach's source files that match these patterns."""
    coach = Path(__file__).parent.parent
    files = sorted(path for pattern in patterns for path in coach.glob(pattern))
    return crc32(b"".join(map(Path.read_bytes, files)))


_SOURCES = fingerprint("solver/*.py")


def compiled(
    signature: Any = None, sources: int = _SOURCES, **options: Any
) -> Callable[[Function], Function]:
    """Compile without the GIL, and keep the result on disk if any cache folder is writable.

    A function that calls itself needs a signature: without one, loading its cache can crash.
    """

    def decorate(function: Function) -> Function:
        # numba checks only a function's own file for changes, not the files that it calls into.
        function.__qualname__ = f"{sources:08x}.{function.__qualname__}"
        jit = njit(signature, nogil=True, error_model="numpy", cache=can_cache(function), **options)
        return cast(Function, jit(function))

    return decorate


def inlined(function: Function) -> Function:
    """A small helper that becomes part of each compiled function that calls it."""
    options: dict[str, Any] = {"forceinline": True, "error_model": "numpy", "_nrt": False}
    return cast(Function, njit(**options)(function))


def can_cache(function: Callable[..., Any]) -> bool:
    """numba tries the source's folder, then the user's cache, and refuses if both are read-only."""
    try:
        njit(cache=True)(function)
    except RuntimeError:
        return False
    return True


def cached_files() -> Iterator[Path]:
    """All that numba has kept of the coach. It has a cache folder for each source folder."""
    for source in Path(__file__).parent.parent.glob("*/__init__.py"):
        probe = FunctionType((lambda: None).__code__.replace(co_filename=str(source)), globals())
        if can_cache(probe):
            yield from Path(str(njit(cache=True)(probe).stats.cache_path)).glob("*.nb[ic]")
