"""A comment's Markdown, for a terminal."""

import re
from pathlib import Path

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown, Paragraph

_PLACE = re.compile(r"^(\d+\. \[?`)([^`\n]+\.go(?::\d+)?)(?=`)", re.MULTILINE)


class _WholeWords(Paragraph):
    """Breaks lines only at spaces, so that a long address or path can be clicked."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines = re.finditer(rf"\S.{{0,{options.max_width - 1}}}(?<=\S)(?!\S)|\S+", self.text.plain)
        for line in lines:
            yield from self.text[line.start() : line.end()].render(console, end="\n")


def print_comment(console: Console, comment: str, source: Path | None = None) -> None:
    """With `source`, the provider's checkout, each place is a path from the working directory."""
    text = re.sub(r"<details><summary>([^<\n]*+)</summary>", r"---\n\n**\1**", comment)
    text = re.sub(r"> \[!(\w+)\]\n>", lambda alert: f"> **{alert[1].capitalize()}:**", text)
    text = re.sub(r"</details>|<!--[^<>\n]*+(?<=--)>|^Wrong\? .*$", "", text, flags=re.MULTILINE)
    # GitHub breaks the line after a headline; plain Markdown would run the two together.
    text = re.sub(r"\*\*\n(?=\S)", "**  \n", text)
    if source:
        text = _PLACE.sub(lambda place: f"{place[1]}{source / place[2]}", text)
    markdown = Markdown(text.strip(), hyperlinks=False, code_theme="ansi_light")
    markdown.elements = Markdown.elements | {"paragraph_open": _WholeWords}  # type: ignore[misc]
    # Lists and quotes would crop a long line, so their paragraphs stand alone.
    markdown.parsed = [token for token in markdown.parsed if token.tag not in ("ol", "ul", "li", "blockquote")]
    console.print(markdown, width=min(console.width, 100), crop=False)
