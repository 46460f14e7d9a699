"""Imports TVM, after making sure that it is a version that works."""

from functools import cache
from importlib import import_module, metadata
from types import ModuleType

from packaging.specifiers import SpecifierSet
from packaging.version import InvalidVersion, Version

from capdb.errors import UnsupportedTvmError

_TVM = ("apache-tvm", ">=0.27.dev0,<0.28.dev0")
_FFI = ("apache-tvm-ffi", ">=0.1.14.post0,<0.1.15")
_CURE = f"run: pip install 'apache-tvm>=0.27,<0.28' '{''.join(_FFI)}'"


@cache
def import_tvm() -> ModuleType:
    # The wrong ffi crashes the process, so look at what is installed before importing it.
    for package, wanted in (_TVM, _FFI):
        try:
            _require(package, metadata.version(package), wanted)
        except metadata.PackageNotFoundError:
            continue  # A source build has no metadata; the module's own version is checked below.
    try:
        tvm = import_module("tvm")
    except Exception as error:
        cause = (str(error).strip().splitlines() or [type(error).__name__])[0]
        raise UnsupportedTvmError(f"TVM cannot be imported ({cause}); {_CURE}") from error
    _require(_TVM[0], getattr(tvm, "__version__", "of no known version"), _TVM[1])
    return tvm


def _require(package: str, version: str, wanted: str) -> None:
    try:
        supported = SpecifierSet(wanted).contains(Version(version), prereleases=True)
    except InvalidVersion:
        supported = False
    if not supported:
        raise UnsupportedTvmError(f"capdb does not work with {package} {version}; {_CURE}")
