"""Run inside Pyodide, so that the bytecode matches: /mounted/source.zip becomes compiled.zip.

The result is not compressed here. It is gzipped whole, and the browser inflates it natively.
"""

import importlib.util
import marshal
from zipfile import ZipFile, ZipInfo

_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)  # never look for a source to compare with

with ZipFile("/mounted/source.zip") as source, ZipFile("/mounted/compiled.zip", "w") as compiled:
    for name in source.namelist():
        data = source.read(name)
        if name.endswith(".py"):
            reads_its_docstrings = name.startswith(("pyodide/", "_pyodide/"))
            optimize = 0 if reads_its_docstrings else 2
            code = compile(data, name, "exec", dont_inherit=True, optimize=optimize)
            name, data = name + "c", importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
        compiled.writestr(ZipInfo(name), data)
