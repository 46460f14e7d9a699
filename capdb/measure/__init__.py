"""Lowers functions with TVM's own passes, and turns the result into facts."""
