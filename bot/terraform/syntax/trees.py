"""Syntax trees from tree-sitter, which parses code that is cut short or mangled.

Its recovery from errors takes quadratic time, so every parse has a limit of processor time.
"""

from time import thread_time

import tree_sitter_go
import tree_sitter_hcl
from tree_sitter import Language, Node, Parser

from bot.terraform.limits import Budget

_GO = Language(tree_sitter_go.language())
_HCL = Language(tree_sitter_hcl.language())
_HARMLESS = 1024  # bytes, which cannot take long
_CHUNK = 64 * 1024
_SECONDS_FOR_EACH_BYTE = 5e-6  # ten times what a well-formed file takes


def parse_go(source: bytes, budget: Budget | None = None) -> Node:
    """Past the budget, the tree is empty. Without one, the time allowed grows with the file."""
    budget = budget or Budget(parse_seconds=Budget().parse_seconds + len(source) * _SECONDS_FOR_EACH_BYTE)
    return _parse(Parser(_GO), source, budget)


def parse_hcl(source: bytes, budget: Budget) -> Node:
    return _parse(Parser(_HCL), source, budget)


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def _parse(parser: Parser, source: bytes, budget: Budget) -> Node:
    deadline = thread_time() + budget.parse_seconds
    try:
        if budget.parse_seconds <= 0:
            raise TimeoutError
        if len(source) <= _HARMLESS:
            return parser.parse(source).root_node
        # Only a parse from a callback can be stopped, but its nodes are slow to give their text. The second reuses it.
        tree = parser.parse(
            lambda at, _: source[at : at + _CHUNK], progress_callback=lambda *_: thread_time() > deadline
        )
        return parser.parse(source, tree).root_node
    except (TimeoutError, ValueError):  # the latter is how tree-sitter says that it was stopped
        budget.exceeded = True
        parser.reset()
        return parser.parse(b"").root_node
    finally:
        budget.parse_seconds = deadline - thread_time()
