"""The version of capdb."""

__version__ = "0.4.0"
