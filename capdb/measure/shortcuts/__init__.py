"""Ways to do less than TVM's build, with the same facts."""
