"""The lists of names in `names/`."""

import re
from functools import cache

from capdb.support.files import package_text


@cache
def known_names(list_name: str) -> frozenset[str]:
    text = package_text("capdb.languages", f"names/{list_name}.txt")
    return frozenset(re.sub(r"#.*", "", text).split())
