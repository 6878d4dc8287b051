"""A parser of Markdown's blocks (quotes, lists, fences and headings) that takes linear time."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote

_MAX_UNMARKED = 20  # lines that go on with a quote without its `>`


def block_parser(*disabled: str) -> MarkdownIt:
    """Text within a block is left as it is. `disabled` names further rules of markdown-it to leave out."""
    parser = MarkdownIt("commonmark").disable(["inline", "reference", *disabled])
    parser.block.ruler.at("blockquote", _quote, {"alt": ["paragraph", "reference", "blockquote", "list"]})
    return parser


def _quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """markdown-it looks ahead to the next blank line for each quote, which is quadratic where many end before it.

    Here, a `>` after an unmarked line starts a new quote.
    """
    if silent or not _is_marked(state, start):
        return blockquote(state, start, end, silent)
    stop = start
    while stop < end and _is_marked(state, stop):
        stop += 1
    end = min(end, stop + _MAX_UNMARKED)
    while stop < end and not _is_marked(state, stop):
        stop += 1
    return blockquote(state, start, stop, silent)


def _is_marked(state: StateBlock, line: int) -> bool:
    return state.src.startswith(">", state.bMarks[line] + state.tShift[line])
