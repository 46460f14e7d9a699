"""What is found out about one lowered kernel."""

from capdb.backends import all_backends
from capdb.support.tvm_version import import_tvm

import_tvm()
all_backends()  # Once here, and not in each worker.
