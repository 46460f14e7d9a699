"""What a model's Relax functions say about its kernels."""

from capdb.support.tvm_version import import_tvm

import_tvm()
