"""The front end for WGSL: `parser` makes a tree, and `validator` judges it as Chromium would."""
