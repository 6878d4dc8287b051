"""Provider code that the reporter pasted: mostly loose fragments, which tree-sitter parses once they are wrapped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tree_sitter import Node

from bot.terraform.limits import MAX_CODE_CHARACTERS, MAX_NESTING, Budget
from bot.terraform.syntax.constants import attribute_named_by
from bot.terraform.syntax.trees import parse_go, text_of

# A schema entry (`"size": {`, `Computed: true,`), a declaration (`func `), or a statement (`x := `, `d.Set`).
_START = re.compile(
    r'\n(?:(?P<entry>(?:"\w++"|names\.Attr\w++): *+&?[\w.]*+\{|[A-Z]\w++: ++(?:true,|false,|schema\.|\[\]|func\b))'
    r"|(?P<declaration>func [\w(]|type \w++ struct)"
    r"|\w[\w, ]{0,80} := |return &?\w++\.|(?:d|diff|resp|req)\.[A-Z]|if err )"
)
_TOKEN = re.compile(r'[{}\n]|```|"(?:[^"\\\n]++|\\.)*+"?|//[^\n]*+')
_IDENTIFIERS = ("identifier", "field_identifier", "type_identifier", "package_identifier")


@dataclass(frozen=True, slots=True)
class GoCode:
    """Pasted provider code. Comments and strings do not count."""

    identifiers: frozenset[str] = frozenset()
    # By a schema entry's own (undotted) name: its fields that are not false or nil, and the identifiers in their
    # values, such as Computed, TypeSet and UseStateForUnknown. Those of nested entries are left out.
    attributes: dict[str, frozenset[str]] = field(default_factory=dict)


def read_go(text: str, budget: Budget) -> GoCode:
    identifiers: set[str] = set()
    attributes: dict[str, set[str]] = {}
    for source in _fragments(text, budget):
        root = parse_go(source.encode(errors="replace"), budget)
        pending: list[tuple[Node, set[str]]] = [(root, set())]
        while pending:
            node, flags = pending.pop()
            children = node.named_children
            if node.type in _IDENTIFIERS:
                identifiers.add(text_of(node))
                flags.add(text_of(node))
            elif node.type == "keyed_element" and len(children) > 1:
                name, value = _attribute_name(text_of(children[0])), text_of(children[-1])
                if name and value.endswith("}"):
                    flags, children = attributes.setdefault(name, set()), children[-1:]
                elif value in ("false", "nil"):
                    continue
            pending.extend((child, flags) for child in children)
    return GoCode(frozenset(identifiers - {"_"}), {name: frozenset(flags) for name, flags in attributes.items()})


def _fragments(text: str, budget: Budget) -> Iterator[str]:
    """From each line that looks like Go to where its braces close, as a whole file."""
    text = f"\n{text}"  # a pattern that starts with a plain character is found much faster
    position, room = 0, MAX_CODE_CHARACTERS
    while (start := _START.search(text, position)) and budget.allows(MAX_CODE_CHARACTERS - room, MAX_CODE_CHARACTERS):
        depth, position = 0, min(len(text), start.start() + room)
        for token in _TOKEN.finditer(text, start.start() + 1, position):
            depth += (token[0] == "{") - (token[0] == "}")
            if token[0] == "```" or depth >= MAX_NESTING or (token[0] == "\n" and depth <= 0):
                position = token.start()
                break
        budget.exceeded |= depth >= MAX_NESTING or position == start.start() + room
        code = re.sub(r"(?m)^(?:\.\.\.|…).*", "", text[start.start() + 1 : position])
        room -= len(code) + 100
        if start["entry"]:
            yield "var _ = _{\n" + code.rstrip(", \n") + "}" * depth + "}\n"
        elif start["declaration"]:
            yield code + "\n}" * depth
        else:
            yield "func _() {\n" + code + "\n}" * (depth + 1)


def _attribute_name(key: str) -> str | None:
    """`"kms_key_id"`, or the constant `names.AttrKMSKeyID`."""
    return key.strip('"') if key.startswith('"') else attribute_named_by(key)
