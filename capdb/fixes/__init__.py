"""Rewrites kernels until they fit. Each module of `rewrites` holds the fixes for one problem."""

from capdb.support.tvm_version import import_tvm

import_tvm()
