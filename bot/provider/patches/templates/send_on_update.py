"""Copies the create's line for an attribute into the update's request, beside that of a neighbour."""

import re

from bot.provider.go.syntax import Spot, field_text
from bot.provider.go.values import Write
from bot.provider.patches.code import branch_of, child, declared_in, field_type, inside, parent, value_of
from bot.provider.patches.complaint import Complaint
from bot.provider.patches.splices import Splice, dedented, lines_after, with_fields
from bot.provider.patches.template import Proposal, Template
from bot.provider.siblings import sole_write

_BUILT_IN = re.compile(r"_|nil|true|false|len|append|make|new|string|bool|u?int\d*|float\d\d")
_NAME = re.compile(r'"(?:[^"\\]|\\.)*+"|//.*|(?<![\w.])(\w+)\b(?!:)')


def _send_on_update(complaint: Complaint) -> Proposal | None:
    source, attribute, declared = complaint.source, complaint.attribute, complaint.declared
    own = sole_write(source.handling("create", attribute))
    if not (declared and own) or declared.forces_replacement or complaint.operations == ("create",):
        return None
    if source.handling("update", attribute).sent is not False or complaint.is_new_object:
        return None
    # An unknown value would be sent as an empty one, and erase the API's.
    readings = (one for one in source.readings(attribute, "create") if not one.method.startswith("Is"))
    if declared.computed and not declared.has_default and any("unknown" in one.may for one in readings):
        return None
    for neighbour in complaint.neighbours:
        created, updated = (source.handling(one, neighbour) for one in ("create", "update"))
        there, here = sole_write(created), sole_write(updated)
        if not (there and here and _takes_field(own, there, here)):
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
    names = _counterparts(there, here)
    request, made = _request_variable(here), here.holder.made if here.holder else None
    guard = branch_of(own.at)
    if own.guard == there.guard or not own.guard:
        piece = value_of(own.at)
    elif guard and own.target and child(guard, "alternative") is None and parent(guard).node.type != "if_statement":
        piece = guard
    else:
        return None
    if request and (old := _request_variable(own)):
        names[old] = request
    if not (made and (code := _renamed(piece, names, here.at))):
        return None
    if piece != guard and here.at.node.type == "keyed_element":
        return with_fields(here.at, {own.key: code})
    # After the neighbour's statement, outside any condition of its own.
    anchor = here.at.statement
    while not parent(anchor).holds(made) and parent(anchor).statement != parent(anchor):
        anchor = parent(anchor).statement
    if not (request and parent(anchor).holds(made)):
        return None
    return lines_after(anchor, code if piece == guard else f"{request}.{own.key} = {code}")


def _counterparts(there: Write, here: Write) -> dict[str, str]:
    """What the update calls each variable of the create, going by a value that both send."""
    if any(one.at.node.type not in ("keyed_element", "assignment_statement") for one in (there, here)):
        return {}
    old, new = ([name.text for name in inside(value_of(one.at), "identifier")] for one in (there, here))
    return dict(zip(old, new, strict=True)) if len(old) == len(new) else {}


def _request_variable(write: Write) -> str | None:
    if write.target:
        return write.target.text.rpartition(".")[0]
    statement, literal = write.at.statement.node, parent(parent(write.at))
    is_whole = field_text(statement, "right").removeprefix("&") == literal.text
    return field_text(statement, "left") if is_whole else None


def _renamed(piece: Spot, names: dict[str, str], to: Spot) -> str | None:
    """The code under the update's names. None if it needs something that has no counterpart there."""
    own, file = declared_in(piece), piece.file
    if not names or not own.isdisjoint(names.values()) or inside(piece, "return_statement"):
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
    """,
)
