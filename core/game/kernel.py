"""The one way in which hot loops are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])
_LEAN: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}
_INNER: dict[str, Any] = {**_LEAN, "no_cpython_wrapper": True}


def kernel(function: F) -> F:
    """Compiled on first use, cached on disk, and run without the GIL.

    The cache misses edits in other files, so kernels that call each other share a file, and tables
    arrive as arguments.
    """
    return cast(F, numba.njit(cache=True, nogil=True, error_model="numpy")(function))


def checked_kernel(function: F) -> F:
    """A kernel with bounds checks, for bytes that came from the network."""
    return cast(F, numba.njit(cache=True, nogil=True, boundscheck=True)(function))


def lean_kernel(function: F) -> F:
    """A kernel that makes no array, and so is spared counting references to those it is given."""
    return cast(F, numba.njit(cache=True, nogil=True, **_LEAN)(function))


def inner_kernel(function: F) -> F:
    """A lean kernel for other kernels to call. Python must not: it has no entry point."""
    return cast(F, numba.njit(**_INNER)(function))
