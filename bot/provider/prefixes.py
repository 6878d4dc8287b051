"""The prefixes of the resource types that a repository serves, by the word of its own files."""

import re
from posixpath import basename

from bot.decoding import decode
from bot.provider.documentation import name_of, resource_pages
from bot.provider.files.tree import Tree
from bot.provider.names import prefix_of

# `"acme_queue": resourceQueue(`
_REGISTERED = re.compile(r'^[ \t]*+"([a-z0-9-]+)_\w+":\s+(?:\w+\.)?[rR]esource\w*\(', re.MULTILINE)
_PROVIDER_TYPE = re.compile(r'\.TypeName\s*=\s*"([a-z0-9_-]+)"')
_EXAMPLE = re.compile(r'^[ \t]*+resource\s+"([\w-]+)"', re.MULTILINE)


def stated_names(tree: Tree) -> list[str]:
    """What a framework provider puts before the names of its resources."""
    return _PROVIDER_TYPE.findall(_provider_file(tree))


def served_prefixes(tree: Tree, provider: str | None) -> frozenset[str]:
    """By the provider's own file, the first and last page of its resources' documentation, and the names of files."""
    found = {*_REGISTERED.findall(_provider_file(tree)), *map(prefix_of, stated_names(tree))}
    pages = resource_pages(tree)
    for page in {*pages[:1], *pages[-1:]}:  # An example also uses other providers' resources. Only its subject counts.
        examples = _EXAMPLE.findall(decode(tree.read(page)))
        found.update(prefix_of(name) for name in examples if name_of(page) in (name, name.partition("_")[2]))
    if provider and any(basename(path).startswith(f"resource_{provider}_") for path in tree.paths):
        found.add(provider)
    return frozenset(found)


def has_own_file(tree: Tree, resource_type: str) -> bool:
    """A type with a second prefix, which those may miss, has a page or a Go file under its full name."""
    names = (resource_type, f"resource_{resource_type}", f"{resource_type}_resource")
    return any(name_of(path) in names for path in tree.paths)


def _provider_file(tree: Tree) -> str:
    return decode(tree.read(min((path for path in tree.paths if basename(path) == "provider.go"), key=len, default="")))
