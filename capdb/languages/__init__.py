"""Parsers alone: shading languages, bitcode, and the files that libraries come in."""
