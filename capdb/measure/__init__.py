"""Lowers functions with TVM's own passes, and turns the result into facts."""

from capdb.support.tvm_version import import_tvm

import_tvm()
