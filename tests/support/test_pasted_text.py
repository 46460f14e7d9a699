"""What is dropped from pasted YAML, and what is not. Dumps are in tests/database."""

import pytest
import yaml

from capdb.support.pasted_text import yaml_as_typed

TYPED = """id: a
name: \u0645\u06cc\u200c\u0634\u0648\u062f
docs: |
  > A quotation.
  ```python
  x = 1
  ```
"""


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", ""),
        ("Here it is\n```yaml\n", "```\nThanks\n"),
        ("The fence is not closed\n```\n", ""),
        ("", "```\n"),
        ("\x1b]0;title\x07\x1b[?2004l$ cat a.yaml\n", "\x1b[K$ "),
        ("\u200b\u200e", ""),
    ],
)
def test_the_content_and_its_lines_are_kept(before, after):
    cleaned = yaml_as_typed(before + TYPED + after)
    assert yaml.safe_load(cleaned) == yaml.safe_load(TYPED)
    assert cleaned.split("\n").index("id: a") == before.count("\n")
