"""Runs a function before and after it was fixed, and compares the numbers."""

from capdb.support.tvm_version import import_tvm

import_tvm()
