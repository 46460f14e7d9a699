"""Takes one function through TVM's passes."""

from capdb.support.tvm_version import import_tvm

import_tvm()
