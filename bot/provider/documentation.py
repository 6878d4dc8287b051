"""The names that a resource's page of documentation lists."""

import re
from posixpath import basename

from bot.decoding import decode
from bot.provider.files.selection import RESOURCE_PAGE
from bot.provider.files.tree import Tree
from bot.provider.names import short_name

# "- `port` (Number)", "* `port` - (Optional)" or a table's "| `port` |". Examples and sentences also hold values.
_LISTED = re.compile(r"^[ \t]*+[-*+|][ \t]++\**+`([a-z_][A-Za-z0-9_.]{0,400}+)`", re.MULTILINE)


def resource_pages(tree: Tree) -> list[str]:
    return [path for path in tree.paths if RESOURCE_PAGE.fullmatch(path)]


def name_of(path: str) -> str:
    return basename(path).partition(".")[0]


def listed_names(tree: Tree, resource_type: str) -> frozenset[str] | None:
    """None if the type has no page."""
    pages = [page for page in resource_pages(tree) if name_of(page) in (resource_type, short_name(resource_type))]
    listed = _LISTED.findall(decode(tree.read(pages[0]))) if pages else None
    return None if listed is None else frozenset(name for path in listed for name in path.split("."))
