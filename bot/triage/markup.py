"""The Markdown templates, and the filters that keep other people's text from acting in them."""

import re
from bisect import bisect_right
from collections import defaultdict
from functools import cache, lru_cache
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.terraform.errors.other import OTHER_ERROR
from bot.terraform.families import FAMILIES

_VERSIONED_LINK = r"https://[\w./-]{1,200}[a-z0-9]@v(?=\d)"  # as on pkg.go.dev; it mentions nobody
_ODD_LINK = r"\]\((?![^\s`()\\]*+\))"  # a backtick in its address or title would open no code span
_ACTIVE = re.compile(
    rf"{_VERSIONED_LINK}|\\[^@<]|(?P<ticks>`++)|\\?(?P<sign>[@<])|(?P<entity>&(?=#|commat))|(?P<link>{_ODD_LINK})"
    r"|(?P<image>!(?=\[))"
)
_BACKTICKS = re.compile("`++")
_GITHUB_THREAD = re.compile(r"https://(?:www\.)?github\.com/(?=[\w.-]+/[\w.-]+/(?:issues|pull|discussions)/\d)")


def code(text: object) -> str:
    """A code span, in which nothing mentions, links or formats."""
    return f"`{' '.join(str(text).replace('`', chr(39)).split())}`"


@lru_cache(maxsize=1024)  # most texts are the same few sentences of rules
def prose(markdown: str, *, shows_images: bool = True) -> str:
    """A rule's Markdown, which a repository may have written: no mention, no HTML, no backlink."""
    text = " ".join(markdown.split())
    runs: dict[int, list[int]] = defaultdict(list)  # where each run of backticks ends, by its length
    for run in _BACKTICKS.finditer(text):
        runs[len(run[0])].append(run.end())
    parts, position = [], 0
    # Markdown reads an escape or a code span before anything else; a span ends at a run of the same length.
    while found := _ACTIVE.search(text, position):
        parts.append(text[position : found.start()])
        ends = runs[len(found["ticks"] or "")]
        closing = bisect_right(ends, found.end())
        position = ends[closing] if closing < len(ends) else found.end()
        parts.append(text[found.start() : position] if closing < len(ends) else _disarmed(found, shows_images))
    return without_backlinks("".join([*parts, text[position:]]))


def _disarmed(found: re.Match[str], shows_images: bool) -> str:
    if found["image"] and not shows_images:
        return "\\!"
    if found["link"]:
        return "]\\("
    if found["entity"]:
        return "&amp;"
    if found["sign"]:
        return "@\u200b" if found["sign"] == "@" else "&lt;"
    return found[0].replace("`", "\\`") if found["ticks"] else found[0]


def without_backlinks(text: str) -> str:
    return _GITHUB_THREAD.sub("https://redirect.github.com/", text)


def url(address: str) -> str:
    return quote(without_backlinks(address), safe=":/#?=&%+~,")


def fenced(source: str, language: str = "go") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
    return f"{fence}{language}\n{source.strip(chr(10))}\n{fence}"


_TEMPLATES = Environment(
    loader=PackageLoader("bot.triage"),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    optimized=False,  # folding constants takes longer than it saves
)
_TEMPLATES.filters.update(
    code=code, prose=prose, url=url, fenced=fenced, signature_name=lambda name: FAMILIES[name].name
)
_TEMPLATES.globals["family_names"] = [family.name for family in FAMILIES.values() if family.signature != OTHER_ERROR]
template_of = cache(_TEMPLATES.from_string)


def render(template: str, **values: Any) -> str:
    return re.sub(r"\n{3,}", "\n\n", _TEMPLATES.get_template(template).render(values)).strip()
