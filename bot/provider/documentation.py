"""The names that a resource's page of documentation lists."""

import re

from bot.provider.layout import Layout, name_of
from bot.provider.names import short_name

# "- `port` (Number)", "* `port` - (Optional)" or a table's "| `port` |". Examples and sentences also hold values.
_LISTED = re.compile(r"^[ \t]*+[-*+|][ \t]++\**+`([a-z_][A-Za-z0-9_.]{0,400}+)`", re.MULTILINE)


def page_of(resource_type: str, layout: Layout) -> str | None:
    names = (resource_type, short_name(resource_type))
    return next((page for page in layout.resource_pages if name_of(page) in names), None)


def listed_names(page: str) -> frozenset[str]:
    return frozenset(name for path in _LISTED.findall(page) for name in path.split("."))
