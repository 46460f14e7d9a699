"""Words for an exception in capdb's own code, so that it is never put down to the user's."""

import traceback
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]


def describe_bug(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).is_relative_to(_PACKAGE)]
    places = [f" at {Path(f.filename).relative_to(_PACKAGE.parent)}:{f.lineno}" for f in own]
    summary = traceback.format_exception_only(error)[0].partition("\n")[0][:200]
    return f"capdb itself failed ({summary}{''.join(places[-1:])}). Please report this as a bug"
