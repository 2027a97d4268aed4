"""Let compiled code call the plain Python of `tactics`, so that the principles exist once."""

from inspect import getmembers, isfunction
from typing import Any

import numba
import numpy as np
from numba.extending import overload, register_jitable
from numpy.typing import NDArray

from ..solver import bits
from ..solver.compiling import fingerprint
from ..tactics import exchanging, following, leading, masks, melding, spot, strength

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

types: Any = numba.types  # its constructors have no annotations

SOURCES = fingerprint(
    "principles.py",
    "tactics/*.py",
    "solver/bits.py",
    "solver/encoding.py",
    "simulation/compiling.py",
    "simulation/contracts.py",
    "simulation/dealing.py",
    "simulation/playouts.py",
)

_INSTRUCTIONS = {masks.count: bits.count, masks.lowest: bits.lowest, masks.highest: bits.highest}


def _use_instruction(function: Any, instruction: Any) -> None:
    overload(function, jit_options={"forceinline": True})(
        lambda bits: lambda bits: instruction(bits)
    )


for _module in (masks, spot, leading, following, melding, strength, exchanging):
    for _, _function in getmembers(_module, isfunction):
        if _function in _INSTRUCTIONS and _module is masks:
            _use_instruction(_function, _INSTRUCTIONS[_function])
        elif _function.__module__ == _module.__name__:
            register_jitable(error_model="numpy", _nrt=False, forceinline=True)(_function)
