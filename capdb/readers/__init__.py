"""Reads the files and objects that hold kernels. `inputs` has the table of formats."""
