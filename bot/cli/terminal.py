"""A comment's Markdown, for a terminal."""

import re

from rich.console import Console
from rich.markdown import Markdown


def print_comment(console: Console, comment: str) -> None:
    text = re.sub(r"<details><summary>([^<\n]*+)</summary>", r"---\n\n**\1**", comment)
    text = re.sub(r"> \[!(\w+)\]\n>", lambda alert: f"> **{alert[1].capitalize()}:**", text)
    text = re.sub(r"</details>|<!--[^<>\n]*+(?<=--)>|^Wrong\? .*$", "", text, flags=re.MULTILINE)
    # GitHub breaks the line after a headline; plain Markdown would run the two together.
    text = re.sub(r"\*\*\n(?=\S)", "**  \n", text)
    console.print(Markdown(text.strip(), hyperlinks=False, code_theme="ansi_light"), width=min(console.width, 100))
