"""Decides what to measure, in which process, and what the cache already knows."""

from capdb.support.tvm_version import import_tvm

import_tvm()
