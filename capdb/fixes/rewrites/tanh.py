"""Drivers whose tanh overflows."""

from capdb.backends.vulkan.tanh import with_clamped_tanh
from capdb.fixes.definition import Fix

FIXES = (
    Fix(
        "clamp-tanh",
        "Keeps the argument of tanh within the range beyond which it rounds to 1.",
        lambda function, _: with_clamped_tanh(function),
        after=("respell",),
    ),
)
