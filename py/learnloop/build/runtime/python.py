"""Packs Python for the browser: trimmed, compiled to bytecode, and gzipped."""

import importlib.util
import io
import json
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import deflate

from learnloop import labs
from learnloop.build.downloads import node_modules, node_tool, progress, run, wheel
from learnloop.build.places import PACKAGE, SITE, cached, fingerprint, source_files

_NUMPY = "numpy==2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
_PLATFORM = "--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"
_STAND_INS = PACKAGE / "browser"
_COMPILER = Path(__file__).with_name("compile_in_pyodide.py")

# The standard library that Pyodide, PyScript, NumPy and the course import. Left out too are
# modules that those only try for, such as ssl and ctypes, which would slow the start.
_STDLIB_KEPT = re.compile(
    r"""(__future__|_collections_abc|_colorize|_compat_pickle|_opcode_metadata|_py_warnings|_pyodide
    |_sitebuiltins|_weakrefset|annotationlib|ast
    |asyncio/(base_futures|base_tasks|constants|coroutines|events|exceptions|format_helpers|futures
    |locks|mixins|queues|runners|tasks|timeouts)|base64|bisect|codeop|collections
    |concurrent/(__init__|futures/(__init__|_base))|contextlib|contextvars|copy|copyreg|csv
    |dataclasses|datetime|decimal|dis|encodings/(__init__|aliases|ascii|cp437|cp1252|latin_1|utf_8|utf_8_sig|utf_16\w*)|enum
    |fnmatch|functools|gettext|glob|hashlib|heapq|html/(__init__|entities)
    |importlib/(__init__|_abc|abc|machinery|util)|inspect|ipaddress|json|keyword|linecache|locale
    |logging/__init__|numbers|opcode|operator|pathlib|pickle|platform|pyodide|random|re|reprlib
    |selectors|shutil|signal|socket|string|struct|subprocess|sysconfig/__init__|tempfile|textwrap
    |threading|token|tokenize|traceback|types|typing|urllib/(__init__|parse)|warnings|weakref|zipfile
    )\b""",
    re.VERBOSE,
)
NUMPY_CORE = "numpy/_core/_multiarray_umath.cpython-314-wasm32-emscripten.so"
_NUMPY_KEPT = re.compile(rf"numpy/.*\.py$|{re.escape(NUMPY_CORE)}")
_NUMPY_LEFT_OUT = re.compile(
    r"numpy/((.*/)?tests|_pyinstaller|core|ctypeslib|f2py|fft|polynomial|random|testing)/"
    r"|.*/(conftest|recfunctions|mrecords|testutils)\.py"
)
_NUMPY_EMPTIED = ("numpy/_core/_add_newdocs.py", "numpy/_core/_add_newdocs_scalars.py")  # only help
_BUILD_ONLY = re.compile(r"learnloop/(build/|figure/svg\b)")


def is_in_browser(name: str) -> bool:
    """Whether every page can import this module, or this member of one."""
    top, path = name.partition(".")[0], name.replace(".", "/") + "/"
    if top not in sys.stdlib_module_names:
        left_out = _NUMPY_LEFT_OUT.match(path) or _BUILD_ONLY.match(path)
        return top in ("numpy", "learnloop") and not left_out
    found = importlib.util.find_spec(top)
    built_in = found and not (found.origin or "").endswith(".py")
    return bool(built_in or _STDLIB_KEPT.match(path) or _STDLIB_KEPT.match(f"{top}/__init__"))


def numpy_wheel() -> ZipFile:
    return wheel(*_NUMPY, *_PLATFORM)


def zipped(files: Mapping[str, bytes]) -> bytes:
    with ZipFile(archive := io.BytesIO(), "w") as zip:
        for name, data in sorted(files.items()):
            zip.writestr(ZipInfo(name), data)
    return archive.getvalue()


@cache  # pages share their assets
def gzipped(data: bytes) -> bytes:
    """libdeflate at its best makes the first download a quarter of a megabyte smaller."""
    return bytes(deflate.gzip_compress(data, 12))


def compiled(files: Mapping[str, bytes]) -> bytes:
    """A zip of these files, with each .py as bytecode. A page imports from any .zip asset."""
    with tempfile.TemporaryDirectory() as name:
        Path(name, "source.zip").write_bytes(zipped(files))
        tool, pyodide = SITE / "tools" / "in-pyodide.js", node_modules() / "pyodide" / "pyodide.mjs"
        run("compile Python for the browser", node_tool("node"), tool, pyodide, _COMPILER, name)
        return Path(name, "compiled.zip").read_bytes()


def chosen(archive: ZipFile, keep: Callable[[str], object]) -> dict[str, bytes]:
    return {name: archive.read(name) for name in archive.namelist() if keep(name)}


def standard_library(keep: Callable[[str], object]) -> dict[str, bytes]:
    with ZipFile(node_modules() / "pyodide" / "python_stdlib.zip") as archive:
        return chosen(archive, keep)


def _pyscript_package() -> dict[str, bytes]:
    """PyScript would compile its Python on every start. It finds this copy instead."""
    module = (node_modules() / "@pyscript/core/src/stdlib/pyscript.js").as_uri()
    script = "import(process.argv[1]).then((m) => console.log(JSON.stringify(m.default.pyscript)))"
    files = json.loads(run("read PyScript", node_tool("node"), "-e", script, module))
    return {f"pyscript/{name}": source.encode() for name, source in files.items()}


def _pack_python(folder: Path) -> None:
    pyodide = node_modules() / "pyodide"
    with numpy_wheel() as archive:
        numpy = chosen(archive, lambda n: _NUMPY_KEPT.match(n) and not _NUMPY_LEFT_OUT.match(n))
    numpy |= dict.fromkeys(_NUMPY_EMPTIED, b"")
    numpy["numpy/linalg/_umath_linalg.py"] = (_STAND_INS / "linear_algebra.py").read_bytes()
    progress("Trimming and compiling Python and NumPy")
    stdlib = standard_library(_STDLIB_KEPT.match)
    stdlib["sitecustomize.py"] = (_STAND_INS / "start_up.py").read_bytes()
    stdlib["asyncio/__init__.py"] = (_STAND_INS / "small_asyncio.py").read_bytes()
    stdlib |= _pyscript_package()
    (folder / "stdlib").write_bytes(gzipped(compiled(stdlib)))
    (folder / "numpy").write_bytes(gzipped(compiled(numpy)))
    (folder / "wasm").write_bytes(gzipped((pyodide / "pyodide.asm.wasm").read_bytes()))
    (folder / "glue").write_bytes(gzipped((pyodide / "pyodide.asm.mjs").read_bytes()))


def _pack_learnloop(folder: Path) -> None:
    progress("Compiling learnloop")
    named = {path.relative_to(PACKAGE.parent).as_posix(): path for path in source_files(PACKAGE)}
    files = {name: path.read_bytes() for name, path in named.items() if not _BUILD_ONLY.match(name)}
    parts: dict[str, dict[str, bytes]] = {}
    with ZipFile(io.BytesIO(compiled(files))) as archive:
        for name in archive.namelist():
            group = re.match(r"learnloop/(?:labs|course(?=/learner/))/([a-z]\w*)", name)
            part = f"labs-{group[1]}" if group else "learnloop"
            parts.setdefault(part, {})[name] = archive.read(name)
    for part, members in parts.items():
        (folder / part).write_bytes(gzipped(zipped(members)))


def lab_parts(kinds: Iterable[str]) -> list[str]:
    """The parts that hold these labs, and every lab that their code names."""
    groups = list({kind.partition(".")[0] for kind in kinds})
    for group in groups:  # which grows as it is read
        homes = [Path(top, name) for top in labs.__path__ for name in (group, f"{group}.py")]
        code = "".join(file.read_text("utf-8") for home in homes for file in source_files(home))
        groups += set(re.findall(r"learnloop\.labs(?:\.| import )(\w+)", code)) - set(groups)
    return sorted(f"labs-{group}" for group in groups)


def packed_parts() -> dict[str, bytes]:
    """Pyodide's glue and wasm, the standard library, NumPy, learnloop, and each lab apart."""
    tools = SITE / "package-lock.json", SITE / "tools" / "in-pyodide.js", Path(__file__), _COMPILER
    python = cached("python", fingerprint(*tools, _STAND_INS), _pack_python)
    ours = cached("learnloop", fingerprint(*tools, PACKAGE), _pack_learnloop)
    return {file.name: file.read_bytes() for file in [*python.iterdir(), *ours.iterdir()]}
