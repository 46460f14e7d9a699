"""The version of capdb."""

__version__ = "0.3.0"
