"""capdb cache"""

from enum import StrEnum
from typing import Annotated

import typer

from capdb.cli import common
from capdb.errors import InputError
from capdb.render.layout import text
from capdb.support.store import Store, cache_folder


class Action(StrEnum):
    INFO = "info"
    CLEAR = "clear"


def cache(
    action: Annotated[Action, typer.Argument(case_sensitive=False)] = Action.INFO,
) -> None:
    """Show where measured facts are kept, or clear them. CAPDB_CACHE_DIR moves them."""
    folder = cache_folder()
    store = Store(folder)
    count, size = store.usage()
    content = f"{count:,} {'entry' if count == 1 else 'entries'}, {size:,} B"
    if action == Action.CLEAR:
        try:
            store.clear()
        except OSError as error:
            raise InputError(f"{folder}: cannot clear it: {error.strerror}") from None
    common.show(text(f"{folder}: {'removed ' * (action == Action.CLEAR)}{content}"))
