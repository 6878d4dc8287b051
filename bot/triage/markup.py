"""The Markdown templates, and the filters that keep other people's text from acting in them."""

import re
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.terraform.families import FAMILIES

# Markdown reads an escape or a code span before anything else; a span ends at a run of the same length.
_ACTIVE = re.compile(r"\\[^@<]|(?<!`)(`+)(?!`)[^\n]*?(?<!`)\1(?!`)|\\?(?P<sign>[@<])|(?P<entity>&(?=#|commat))|`+")
_GITHUB_THREAD = re.compile(r"https://(?:www\.)?github\.com/(?=[\w.-]+/[\w.-]+/(?:issues|pull|discussions)/\d)")


def code(text: object) -> str:
    """A code span, in which nothing mentions, links or formats."""
    return f"`{' '.join(str(text).replace('`', chr(39)).split())}`"


def prose(markdown: str) -> str:
    """A rule's Markdown, which a repository may have written: no mention, no HTML, no backlink."""

    def disarm(match: re.Match[str]) -> str:
        if match["entity"]:
            return "&amp;"
        if match["sign"]:
            return "@\u200b" if match["sign"] == "@" else "&lt;"
        return match[0].replace("`", "\\`") if set(match[0]) == {"`"} else match[0]

    return without_backlinks(_ACTIVE.sub(disarm, " ".join(markdown.split())))


def without_backlinks(text: str) -> str:
    return _GITHUB_THREAD.sub("https://redirect.github.com/", text)


def url(address: str) -> str:
    return quote(without_backlinks(address), safe=":/#?=&%+~,")


def fenced(source: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", source))])
    return f"{fence}go\n{source.strip(chr(10))}\n{fence}"


_TEMPLATES = Environment(
    loader=PackageLoader("bot.triage"),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.filters.update(
    code=code, prose=prose, url=url, fenced=fenced, signature_name=lambda name: FAMILIES[name].name
)
_TEMPLATES.globals["family_names"] = [family.name for family in FAMILIES.values()]


def render(template: str, **values: Any) -> str:
    return re.sub(r"\n{3,}", "\n\n", _TEMPLATES.get_template(template).render(values)).strip()
