"""TVM's IR: questions about it, its passes, and tools to edit it."""

from capdb.support.tvm_version import import_tvm

import_tvm()
