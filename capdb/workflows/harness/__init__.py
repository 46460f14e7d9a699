"""A web page that tries kernels on whatever browser opens it."""
