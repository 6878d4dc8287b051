"""Syntax trees from tree-sitter, which parses code that is cut short or mangled."""

import tree_sitter_go
import tree_sitter_hcl
from tree_sitter import Language, Node, Parser

_GO = Language(tree_sitter_go.language())
_HCL = Language(tree_sitter_hcl.language())


def parse_go(source: bytes) -> Node:
    return Parser(_GO).parse(source).root_node


def parse_hcl(source: bytes) -> Node:
    return Parser(_HCL).parse(source).root_node


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""
