"""NumPy's compiled solvers, for the pages that need them."""

from learnloop.build.recipes import recipe
from learnloop.build.runtime.python import numpy_wheel


@recipe("linear-algebra.so")
def solvers() -> bytes:
    with numpy_wheel() as wheel:
        (name,) = (n for n in wheel.namelist() if "_umath_linalg" in n and n.endswith(".so"))
        return wheel.read(name)
