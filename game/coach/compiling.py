"""How the coach's functions are compiled and cached. Importing this module loads numba."""

from collections.abc import Callable, Iterator
from inspect import getmembers, isfunction
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
import numpy as np
from numba import boolean, int64, njit
from numba.extending import intrinsic, overload, register_jitable
from numpy.typing import NDArray

from . import masks

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
types: Any = numba.types  # its constructors have no annotations

_SHARED = ("compiling.py", "encoding.py", "masks.py")
# A wrapper that nothing calls would still be compiled, with all that the function calls.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}
_HELPER: dict[str, Any] = {**_OPTIONS, "forceinline": True, "_nrt": False}
Function = TypeVar("Function", bound=Callable[..., Any])


def fingerprint(*patterns: str) -> int:
    """A checksum of the coach's source files that match these patterns, and the shared ones."""
    coach = Path(__file__).parent
    files = sorted(path for pattern in (*_SHARED, *patterns) for path in coach.glob(pattern))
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
        jit = njit(signature, nogil=True, cache=can_cache(function), **_OPTIONS, **options)
        return cast(Function, jit(function))

    return decorate


def inlined(function: Function) -> Function:
    """A small helper that becomes part of each compiled function that calls it."""
    return cast(Function, njit(no_cpython_wrapper=True, **_HELPER)(function))


def can_cache(function: Callable[..., Any]) -> bool:
    """numba tries the source's folder, then the user's cache, and refuses if both are read-only."""
    try:
        njit(cache=True)(function)
    except RuntimeError:
        return False
    return True


def cached_files() -> Iterator[Path]:
    """All that numba has kept of the coach. It has a cache folder for each source folder."""
    for source in Path(__file__).parent.glob("*/__init__.py"):
        probe = FunctionType((lambda: None).__code__.replace(co_filename=str(source)), globals())
        if can_cache(probe):
            yield from Path(str(njit(cache=True)(probe).stats.cache_path)).glob("*.nb[ic]")


def share(*modules: ModuleType) -> None:
    """Let compiled code call these modules' plain functions, so that each exists once."""
    for module in modules:
        for _, function in getmembers(module, isfunction):
            if function.__module__ == module.__name__ and function not in _INSTRUCTIONS:
                register_jitable(**_HELPER)(function)


def _use_instruction(function: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    """Compile a function of a 64-bit integer to one processor instruction."""

    def typer(typing_context: Any, bits: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0], context.get_constant(boolean, True))

        return int64(int64), generate

    instruction: Any = intrinsic(typer)
    overload(function, jit_options={"forceinline": True})(
        lambda bits: lambda bits: instruction(bits)
    )


# Compiled, `lowest` and `highest` need a set with at least one card in it.
_INSTRUCTIONS = {
    masks.count: lambda builder, bits, _: builder.ctpop(bits),
    masks.lowest: lambda builder, bits, not_empty: builder.cttz(bits, not_empty),
    masks.highest: lambda builder, bits, not_empty: builder.xor(
        builder.ctlz(bits, not_empty), bits.type(63)
    ),
}
for _function, _emit in _INSTRUCTIONS.items():
    _use_instruction(_function, _emit)
share(masks)
