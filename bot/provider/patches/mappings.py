"""Templates that mend how a value gets into a request, or back from the answer."""

import re

from bot.provider.go.syntax import Spot, descendants, field_text, parts
from bot.provider.go.values import Write
from bot.provider.model import Handling
from bot.provider.patches.splices import indent_of, lines_after, replaced, with_fields
from bot.provider.patches.template import Complaint, Proposal, Template, is_plain
from bot.provider.siblings import misread

_NULL = re.compile(r"(\w+)\.(List|Set|Map)Null\((.+)\)")
_BUILT_IN = re.compile(r"_|ok|nil|true|false|len|append|make|new|string|bool|u?int\d*|float\d\d")


def _empty_for_null(complaint: Complaint) -> Proposal | None:
    """Only where null is never planned, so that no configuration needs it."""
    declared = complaint.declared
    if not (declared and is_plain(complaint, "framework") and (declared.computed or declared.required)):
        return None
    if (complaint.expected, complaint.actual) != ("blank", "nil") or not complaint.culprits:
        return None
    nulls = [one for one in complaint.stores("create", "read", "update") if one.source != "kept" and "nil" in one.may]
    splices = []
    for store in nulls:
        found = _NULL.fullmatch(store.made.text) if store.made else None
        if not (found and store.made and store.mapping and store.mapping.at.holds(store.made)):
            return None
        splices.append(replaced(store.made, f"{found[1]}.{found[2]}ValueMust({found[3]}, nil)"))
    return Proposal(splices)


def _right_field(complaint: Complaint) -> Proposal | None:
    wrong = misread(complaint.source, complaint.attribute, complaint.operations)
    if not (wrong and wrong.has_own_field):
        return None
    uses = {
        write.at.at(node): None
        for store in wrong.stores
        for write in store.trail
        for node in descendants(write.at.node, "field_identifier")
        if write.at.at(node).text in (wrong.field, f"Get{wrong.field}")
    }
    guards = (guard.at.text for store in wrong.stores for write in store.trail for guard in write.guard or ())
    if len({at.statement for at in uses}) != len({store.mapping and store.mapping.at for store in wrong.stores}):
        return None
    is_shared = any(
        one.trail[:1] and one.trail[0].at.statement in {at.statement for at in uses} and one.mapping is not one.trail[0]
        for one in wrong.siblings_stores
    )
    if is_shared or any(re.search(rf"\b(?:Get|Has)?{wrong.field}\b", text) for text in guards):
        return None
    return Proposal([replaced(at, at.text.replace(wrong.field, wrong.own_field)) for at in uses])


def _send_on_update(complaint: Complaint) -> Proposal | None:
    """The create's own lines, beside those of a neighbour that both operations put into the same type of request."""
    source, attribute, declared = complaint.source, complaint.attribute, complaint.declared
    own = _field_write(source.handling("create", attribute))
    if not (declared and own and own.holder) or declared.forces_replacement or "update" not in source.runs:
        return None
    if source.handling("update", attribute).sent is not False or complaint.operations == ("create",):
        return None
    piece = _piece(own)
    for sibling in reversed(source.members(attribute.rpartition(".")[0])):
        there, here = (_field_write(source.handling(one, sibling)) for one in ("create", "update"))
        if not (
            there
            and here
            and here.holder
            and there.holder is own.holder
            and own.holder.type
            and here.holder.type == own.holder.type
        ):
            continue
        names = _renaming(there, here)
        if names is None or (
            here.guard and here.at.node.type == "keyed_element" and piece.node.type != "keyed_element"
        ):
            continue
        if (text := _moved(piece, names, here.at)) is None:
            continue
        if piece.node.type == here.at.node.type == "keyed_element":
            splices = with_fields(here.at, {own.key: text.partition(":")[2].strip()})
        elif piece.node.type != "keyed_element" and (holder := _holder_name(own)) in names:
            splices = [lines_after(_top(here, names[holder]), text)]
        else:
            continue
        return Proposal(splices, "an update now sends it, as the create does")
    return None


def _field_write(handling: Handling) -> Write | None:
    writes = {send.write for send in handling.sends}
    write = writes.pop() if len(writes) == 1 else None
    return write if write and write.key.isidentifier() else None


def _piece(write: Write) -> Spot:
    """The write, in the `if` that guards it and nothing else."""
    block = write.at.statement.node.parent
    branch = block and block.parent and block.parent.parent
    is_guarded = write.at.node.type != "keyed_element" and branch and branch.type == "if_statement"
    return (
        write.at.at(branch)
        if branch and is_guarded and len(parts(block)) == 1 and not field_text(branch, "alternative")
        else write.at.statement
        if write.at.node.type != "keyed_element"
        else write.at
    )


def _holder_name(write: Write) -> str:
    return write.at.text.partition(".")[0]


def _variable_of(write: Write) -> str | None:
    """That holds the request."""
    if write.at.node.type != "keyed_element":
        return _holder_name(write)
    statement = write.at.statement.node
    literal = write.at.node.parent and write.at.node.parent.parent
    is_whole = literal and field_text(statement, "right").lstrip("&") == write.at.at(literal).text
    return field_text(statement, "left") if is_whole else None


def _top(write: Write, variable: str) -> Spot:
    """The statement that holds the write, in the block in which the request is made."""
    made = write.holder.made if write.holder else None
    at = write.at.statement
    while made and at.node.parent and at.node.parent.parent and not at.at(at.node.parent).holds(made):
        outer = at.at(at.node.parent.parent).statement
        if outer.node.parent is None or outer.node.parent.type != "statement_list":
            break
        at = outer
    return at


def _renaming(there: Write, here: Write) -> dict[str, str] | None:
    """What the update calls each variable of the create, going by one value that both send."""
    texts = [one.at.at(parts(one.at.node)[-1]) for one in (there, here)]
    old, new = ([at.at(node).text for node in descendants(at.node, "identifier")] for at in texts)
    variables = [_variable_of(one) for one in (there, here)]
    if len(old) != len(new):
        return None
    return dict(zip(old, new, strict=True)) | ({variables[0]: variables[1]} if variables[0] and variables[1] else {})


def _moved(piece: Spot, names: dict[str, str], to: Spot) -> str | None:
    """The code under the update's names. None if it needs a variable that has no counterpart there."""
    key = piece.node.child_by_field_name("key")
    used = [node for node in descendants(piece.node, "identifier") if not (key and key.start_byte == node.start_byte)]
    declared = {
        name
        for node in descendants(piece.node, "short_var_declaration")
        for name in field_text(node, "left").split(", ")
    }
    text, indent = piece.file.content[piece.node.start_byte : piece.node.end_byte], indent_of(piece) or ""
    for node in reversed(used):
        name = piece.at(node).text
        is_import = name in piece.file.imports and piece.file.imports[name] == to.file.imports.get(name)
        if name in names:
            text = (
                text[: node.start_byte - piece.node.start_byte]
                + names[name].encode()
                + text[node.end_byte - piece.node.start_byte :]
            )
        elif not (
            is_import
            or name in declared
            or _BUILT_IN.fullmatch(name)
            or (name in to.file.declarations and to.file is piece.file)
        ):
            return None
    return text.decode(errors="replace").replace("\r", "").replace(f"\n{indent}", "\n")


EMPTY_FOR_NULL = Template(
    "empty-for-null",
    ("empty-for-null-in-flatten",),
    "stores an empty collection in place of null",
    _empty_for_null,
    trials="""@empty-for-null""",
)
RIGHT_FIELD = Template(
    "right-field",
    ("map-field",),
    "stores the field of the answer in which the value is sent",
    _right_field,
    trials="""@right-field""",
)
SEND_ON_UPDATE = Template(
    "send-on-update",
    ("send-in-request",),
    "adds the value to the update's request. Use it only if the API can change it in place",
    _send_on_update,
    trials="""@send-on-update""",
)
