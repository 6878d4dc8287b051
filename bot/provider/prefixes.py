"""The prefixes of the resource types that a repository serves, by the word of its own files."""

import re
from collections.abc import Mapping
from posixpath import basename

from bot.decoding import decode
from bot.provider.layout import Layout, name_of
from bot.provider.names import prefix_of

# `"acme_queue": resourceQueue(`
_REGISTERED = re.compile(r'^[ \t]*+"([a-z0-9-]+)_\w+":\s+(?:\w+\.)?[rR]esource\w*\(', re.MULTILINE)
_PROVIDER_TYPE = re.compile(r'\.TypeName\s*=\s*"([a-z0-9_-]+)"')
_EXAMPLE = re.compile(r'^[ \t]*+resource\s+"([\w-]+)"', re.MULTILINE)


def witnesses(layout: Layout) -> list[str]:
    """The provider's own file, and the first and last page of its resources' documentation."""
    return list(dict.fromkeys([*provider_file(layout), *layout.resource_pages[:1], *layout.resource_pages[-1:]]))


def provider_file(layout: Layout) -> list[str]:
    return sorted((path for path in layout.go_files if basename(path) == "provider.go"), key=len)[:1]


def stated_names(content: bytes) -> list[str]:
    """What a framework provider puts before the names of its resources."""
    return _PROVIDER_TYPE.findall(decode(content))


def served_prefixes(layout: Layout, provider: str | None, files: Mapping[str, bytes]) -> frozenset[str]:
    """`files` are the witnesses."""
    found: set[str] = set()
    for path, content in files.items():
        text = decode(content)
        if path.endswith(".go"):
            found.update(_REGISTERED.findall(text), map(prefix_of, stated_names(content)))
        else:
            # An example also uses other providers' resources. Only the page's own subject counts.
            page = name_of(path)
            found.update(prefix_of(name) for name in _EXAMPLE.findall(text) if page in (name, name.partition("_")[2]))
    if provider and any(basename(path).startswith(f"resource_{provider}_") for path in layout.go_files):
        found.add(provider)
    return frozenset(found)


def has_own_file(layout: Layout, resource_type: str) -> bool:
    """A type with a second prefix, which the witnesses may miss, has a page or a Go file under its full name."""
    names = (resource_type, f"resource_{resource_type}", f"{resource_type}_resource")
    return any(name_of(path) in names for path in layout.resource_pages + layout.go_files)
