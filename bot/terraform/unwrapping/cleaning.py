"""Undo what terminals, loggers, `-json` and Markdown did to Terraform's output."""

import html
import re

from bot.terraform.syntax.literals import unescape

COLOUR = re.compile(r"\x1b\[[0-9;?]{0,20}[A-Za-z]")
# A colour whose escape byte was lost or spelled out. `[5m]` is a duration in a query, not a colour.
_LOST_COLOUR = re.compile(
    r"(?:\^\[|[␛�←]|\\{1,2}(?:u001[bB]|x1[bB]|033|e)|ESC|#033)?\[(?:0m|\d{1,2}(?:;\d{1,3}){0,5}m(?!\]))"
)
# Browsers turn host names, and the line numbers of a CI log, into links in the middle of values.
_SPLICED_LINK = re.compile(r"\[(\d{1,6}|[\w-]{1,63}\.[^\s\[\]]{1,200})\]\(https?://[^\s()]{1,600}\)")
# `StringVal(&quot;` or ` -&gt; `: entities in Terraform's own syntax, so not only in a value.
_ESCAPED_HTML = re.compile(r"(?:Val\(|[Pp]rovider\s|resource |= )&(?:quot|#34);|&quot;:| [-=]&gt; |&lt;computed")
_MARKDOWN_ESCAPE = re.compile(r"\\(?<!\\\\)([_\[\]~])")
_JSON_FIELD = re.compile(r'"(@message|detail|address|context)": ?"((?:[^"\\]++|\\.)*+)')
# Signs that a logger quoted a whole message, so that its line breaks and quotes are escaped.
_QUOTED_OUTPUT = re.compile(
    r'cty\.StringVal\(\\+"|\\n(?:[ │|]|\\t|\\u2502){0,20}(?:When (?:applying changes|expanding the plan)|Provider \\+"'
    r"|After the apply op|This is a bug in|Error: Provider|goroutine \d|Terraform will perform|Received (?:unk|null)"
    r'|\(?map\[string\]string|Diff One|[~+-] resource \\+")|(?:in-place|after apply|final plan|not empty[.:])\\n'
    r'|\\u001b\[|~ resource \\+"'
)
# The test framework's log spells out the no-break spaces and tabs with which an import difference is indented.
_ESCAPED_INDENT = re.compile(r"\| (?:[-+ ]|\\u00a0)(?: |\\u00a0)(?:\\t)*+")
_STRING_VALUE = re.compile(r'cty\.StringVal\("')
_QUOTING_LEVELS = 3
# `StringVal(“`: likewise.
_CURLED_QUOTES = re.compile(r"(?:Val\(|[Pp]rovider |resource |= )“")
# GitHub hides these, and templates keep their examples in them.
_HIDDEN_COMMENT = re.compile(r"\n {0,3}<!--(?:[^-]++|-(?!->))*+(-->)?")


def clean(text: str) -> str:
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    if "<!--" in text:
        text = _HIDDEN_COMMENT.sub(lambda comment: "\n" if comment[1] else comment[0], f"\n{text}")[1:]
    if "“" in text and _CURLED_QUOTES.search(text):
        text = text.replace("“", '"').replace("”", '"')
    if "&" in text and _ESCAPED_HTML.search(text):
        text = html.unescape(text)
    if '"@message"' in text or '"diagnostic"' in text or "\\" in text:
        text = "\n".join([_unquote(line) if '"' in line or "\\" in line else line for line in text.split("\n")])
        if "map[string]string{" in text:
            text = _ESCAPED_INDENT.sub(lambda indent: unescape(indent[0]), text).replace("\xa0", " ")
    if "\x1b" in text:
        text = COLOUR.sub("", text)
    if "[0m" in text:
        text = _LOST_COLOUR.sub("", text)
    if "](http" in text:
        text = _SPLICED_LINK.sub(r"\1", text)
    if "\\_" in text:
        text = _MARKDOWN_ESCAPE.sub(r"\1", text)
    return text


def _unquote(line: str) -> str:
    if '"@message"' in line or '"diagnostic"' in line:
        return _render_json(line)
    for _ in range(_QUOTING_LEVELS):
        if "\\" not in line or not _QUOTED_OUTPUT.search(line) or _STRING_VALUE.search(line):
            break
        line = unescape(line).replace("\r", "")
    return line


def _render_json(line: str) -> str:
    """A `-json` line as Terraform would have printed it. A pattern finds the fields, since the line may be cut off."""
    rendered: list[str] = []
    for field in _JSON_FIELD.finditer(line):
        name, value = field[1], unescape(field[2])
        if name in ("@message", "detail") or not rendered:
            rendered.append(value if name == "@message" else f"\n{value}\n")
        else:
            rendered.insert(-1, f"  with {value}," if name == "address" else f"  in {value}:")
    return "\n".join(rendered) or line
