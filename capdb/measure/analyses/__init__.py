"""What is found out about one lowered kernel."""

from capdb.support.tvm_version import import_tvm

import_tvm()
