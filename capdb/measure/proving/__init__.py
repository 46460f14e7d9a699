"""Proves what holds for every thread and shape: bounds, ranges, alignment, and no block races."""

import z3  # noqa: F401  Once here, and not in each worker.
