"""Copies the create's line for an attribute into the update's request, beside that of a neighbour."""

import re

from bot.provider.go.syntax import Spot, ancestors, field_text, parameters
from bot.provider.go.values import Write
from bot.provider.patches.code import (
    branch_of,
    child,
    children,
    declared_in,
    field_type,
    inside,
    outer_function,
    parent,
    uses,
    value_of,
)
from bot.provider.patches.complaint import Complaint
from bot.provider.patches.splices import Splice, dedented, lines_after, replaced, with_fields
from bot.provider.patches.template import Proposal, Template
from bot.provider.siblings import sole_write

_BUILT_IN = re.compile(r"_|nil|true|false|len|append|make|new|string|bool|u?int\d*|float\d\d")
_NAME = re.compile(r'"(?:[^"\\]|\\.)*+"|//.*|(?<![\w.])(\w+)\b(?!:)')


def _send_on_update(complaint: Complaint) -> Proposal | None:
    source, attribute, declared = complaint.source, complaint.attribute, complaint.declared
    own = sole_write(source.handling("create", attribute))
    if not (declared and own) or own.named or declared.forces_replacement or complaint.operations == ("create",):
        return None
    if not source.leaves_out("update", attribute) or complaint.is_new_object:
        return None
    # An unknown value would be sent as an empty one, and erase the API's.
    readings = (one for one in source.readings(attribute, "create") if not one.method.startswith("Is"))
    if declared.computed and not declared.has_default and any("unknown" in one.may for one in readings):
        return None
    for neighbour in complaint.neighbours:
        created, updated = (source.handling(one, neighbour) for one in ("create", "update"))
        there, here = sole_write(created), sole_write(updated)
        if not (there and here and _takes_field(own, there, here)) or here.named:
            continue
        # A request that is made only on some changes would still not be made on this one.
        if any(guard.at.file.package == here.at.file.package for one in updated.sends for guard in one.guard or ()):
            continue
        if splice := _copied(own, there, here):
            return Proposal([splice], "an update now sends it, as the create does")
    return None


def _takes_field(own: Write, there: Write, here: Write) -> bool:
    """The neighbour shares the create's struct, and the update's struct has the same field."""
    if not (own.holder and here.holder and there.holder and there.holder.made == own.holder.made):
        return False
    created, updated = own.holder.type, here.holder.type
    if not (created and updated and own.key.isidentifier()):
        return False
    declared = field_type(created, own.key)
    is_alike = declared and created.package == updated.package and declared == field_type(updated, own.key)
    return created == updated or bool(is_alike)


def _copied(own: Write, there: Write, here: Write) -> Splice | None:
    anchor, request = _outside_conditions(here), _request_variable(here)
    is_beside = anchor == here.at.statement
    # A condition that it shares with the neighbour, such as that their block is present, must hold in the update too.
    piece = value_of(own.at) if not own.guard or (own.guard is there.guard and is_beside) else _own_branch(own)
    if not (anchor and piece):
        return None
    hidden = set() if is_beside else declared_in(anchor)
    names = {old: new for old, new in _counterparts(there, here).items() if new not in hidden}
    if request and (created := _request_variable(own)):
        names[created] = request
    if not (code := _renamed(piece, names, here.at)):
        return None
    if fillings := _fillings(here, own.key):  # as with the state's value in place of the plan's
        old = value_of(fillings[0])
        is_same_but_root = old.text.partition(".")[1:] == code.partition(".")[1:]
        return replaced(old, code) if is_same_but_root and len(fillings) == 1 else None
    if piece.node.type == "if_statement":
        return lines_after(anchor, code) if request else None
    if here.at.node.type == "keyed_element":
        return with_fields(here.at, {own.key: code})
    return lines_after(anchor, f"{request}.{own.key} = {code}")


def _fillings(neighbour: Write, key: str) -> list[Spot]:
    """Where the function that builds the neighbour's request gives a field of that name a value already."""
    written = inside(outer_function(neighbour.at), "keyed_element", "assignment_statement")
    request, made = _request_variable(neighbour), neighbour.holder.made if neighbour.holder else None
    return [
        one
        for one in written
        if field_text(one.node, "left") == f"{request}.{key}"
        or (field_text(one.node, "key") == key and parent(parent(one)) == made)
    ]


def _own_branch(write: Write) -> Spot | None:
    """The `if` that guards the assignment and nothing else, where no other condition does."""
    branch = branch_of(write.at)
    is_alone = branch and write.guard and write.guard.outer is None and child(branch, "alternative") is None
    return branch if is_alone else None


def _outside_conditions(write: Write) -> Spot | None:
    """The statement that holds the write, in the block in which the request is made."""
    made = write.holder.made if write.holder else None
    blocks = (write.at.at(one) for one in ancestors(write.at.node) if one.type == "statement_list")
    block = next((one for one in blocks if made and one.holds(made)), None)
    return next(one for one in children(block) if one.holds(write.at)) if block else None


def _counterparts(there: Write, here: Write) -> dict[str, str]:
    """What the update calls each variable of the create, going by a value that both send."""
    if any(one.at.node.type not in ("keyed_element", "assignment_statement") for one in (there, here)):
        return {}
    old, new = ([name.text for name in inside(value_of(one.at), "identifier")] for one in (there, here))
    # A parameter such as `d` may show only in the neighbour's condition.
    declared, same = (set(_parameters(one.at)) for one in (there, here))
    shared = {name: name for name, _ in declared & same if uses(name, branch_of(here.at) or here.at)}
    return (dict(zip(old, new, strict=True)) if len(old) == len(new) else {}) | shared


def _parameters(at: Spot) -> list[tuple[str, str]]:
    listed = outer_function(at).node.child_by_field_name("parameters")
    return [(name, field_text(node, "type")) for name, node in parameters(listed)]


def _request_variable(write: Write) -> str | None:
    if write.target:
        return write.target.text.rpartition(".")[0]
    statement, literal = write.at.statement.node, parent(parent(write.at))
    is_whole = field_text(statement, "right").removeprefix("&") == literal.text
    return field_text(statement, "left") if is_whole else None


def _renamed(piece: Spot, names: dict[str, str], to: Spot) -> str | None:
    """The code under the update's names. None if it needs something that has no counterpart there."""
    own, file = declared_in(piece), piece.file
    names = {old: new for old, new in names.items() if old not in own}
    if not own.isdisjoint(names.values()) or inside(piece, "return_statement"):
        return None
    for name in {one.text for one in inside(piece, "identifier", "package_identifier")} - own - names.keys():
        is_import = name in file.imports and file.imports[name] == to.file.imports.get(name)
        is_global = name in file.declarations and file.package == to.file.package
        if not (is_import or is_global or _BUILT_IN.fullmatch(name)):
            return None
    return _NAME.sub(lambda found: names.get(found[1], found[0]), dedented(piece))


SEND_ON_UPDATE = Template(
    name="send-on-update",
    kinds=("send-in-request",),
    words="adds the value to the update's request. Use it only if the API can change it in place",
    propose=_send_on_update,
    trials=r"""
    left_out:
      provider: constructor
      flaw: {'(?s)(\) Update\(.*?)\t+Owner: [^\n]*\n': '\1'}
      before: [apply, edit: {owner = "data": owner = "sales"}]
      shows: '.owner: was cty.StringVal("sales"), but now null'
      after: [api has: {owner: sales}]
      removal: [edit: {owner = "data": ""}, apply, api has: {owner: null}]
    left_out_diff:
      provider: sdkv2
      flaw:
        '(?s)(func expandThing)(\(.*?)(\tif zone,.*?\}\n)(.*?\n\}\n)': '\g<0>\n\1Update\2\4'
        '_, err := (.*)expandThing': '_, err := \1expandThingUpdate'
      before: [apply, edit: {west: south}]
      seen_in: plan
      shows: '"east" -> "south"'
      after: [api has: {zone: south}]
      removal:
        - edit: {zone = "west": "# no zone"}
        - apply
        - api has: {zone: east}
        - edit: {"# no zone": zone = "east"}
    """,
)
