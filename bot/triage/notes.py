"""A maintainer's note, as the bot's comment quotes it."""

import html
import re
from collections.abc import Iterator

from bot.triage.commands import BLOCKS
from bot.triage.markup import fenced, prose, url

# At the start of a line, these would open a fence or a quote, or define a link for the whole comment.
_BLOCK_OPENING = re.compile(r"^(?=~~~|>|\[(?:[^\]\\]|\\.)*+(?:\]:|\\?$))")
_TABLE_RULE = re.compile(r"^(?=.*\|)(?=.*-)[\s|:-]++$")
_DEFINITION = re.compile(r"^[ >]*+\[([^\[\]]++)\]:\s*+<?([^\s<>]++)", re.MULTILINE)
_IMAGE = re.compile(
    r"\\.|(?P<ticks>`++).*?(?<!`)(?P=ticks)(?!`)"  # an escape or a code span, in which there is none
    r"|!\[(?P<alt>(?:[^\[\]]|\[[^\[\]]*+\])*+)\](?:(?P<inline>\()|\[(?P<label>[^\[\]]*+)\])?"
    r"""|<img\s(?P<attributes>(?:[^<>"']|"[^"]*+"|'[^']*+')*+)>""",
    re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""([\w-]++)\s*+=\s*+("[^"]*+"|'[^']*+'|\S++)""")


def quoted_note(markdown: str) -> str:
    """A person's paragraphs, quotations, list items and code, in a quote from which nothing pings or breaks out."""
    lines, depth_above = [], 0
    for depth, block in _blocks(markdown):
        lines.append("> " * min(depth, depth_above))
        lines += ["> " * depth + line for line in block.split("\n")]
        depth_above = depth
    return "\n".join(line.rstrip() for line in lines[1:]) or ">"


def _blocks(markdown: str) -> Iterator[tuple[int, str]]:
    """Each with the number of quotes around it, the note's own included."""
    addresses = {label.lower(): address for label, address in reversed(_DEFINITION.findall(markdown))}
    depth, bullet = 1, ""
    for token in BLOCKS.parse(markdown):
        if token.type.startswith("blockquote"):
            depth += token.nesting
        elif token.type.startswith("list_item"):
            bullet = f"{token.info}{token.markup} " if token.nesting > 0 else ""
        elif token.type in ("fence", "code_block"):
            yield depth, fenced(token.content, token.info if token.info.isalnum() else "text")
        elif token.content:
            text = _IMAGE.sub(lambda found: _as_link(found, addresses), token.content.rstrip("\n"))
            yield depth, _paragraph(text, bullet)
            bullet = ""


def _paragraph(text: str, bullet: str) -> str:
    lines = text.split("\n")
    if any(map(_TABLE_RULE.match, lines)):  # a table's cells would cut a code span, and set a mention in it free
        return fenced(text, "text")
    return bullet + "\n".join(_BLOCK_OPENING.sub(r"\\", prose(line, shows_images=False)) for line in lines)


def _as_link(found: re.Match[str], addresses: dict[str, str]) -> str:
    alt = found["alt"] or ""
    if found["inline"]:
        return f"[{alt.strip() or 'image'}]("
    address = addresses.get((found["label"] or alt).lower(), "")
    if found["attributes"]:
        tag = {name.lower(): html.unescape(text.strip("\"'")) for name, text in _ATTRIBUTE.findall(found["attributes"])}
        alt, address = tag.get("alt", ""), tag.get("src", "")
    words = " ".join(re.sub(r"[\[\]`\\]", " ", alt).split())
    return f"[{words or 'image'}]({url(address)})" if address else found[0]
