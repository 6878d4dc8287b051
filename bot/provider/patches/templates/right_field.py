"""Stores an attribute from its own field of the answer, where the code took a sibling's."""

import re
from collections.abc import Iterator

from bot.provider.go.syntax import Spot
from bot.provider.model import ResourceSource
from bot.provider.patches.code import child, declared_in, field_type, inside, outer_function, parent, uses
from bot.provider.patches.complaint import STORING, Complaint
from bot.provider.patches.splices import replaced
from bot.provider.patches.template import Proposal, Template
from bot.provider.siblings import Misreading, misread, sole_write


def _right_field(complaint: Complaint) -> Proposal | None:
    source = complaint.source
    wrong = misread(source, complaint.attribute, complaint.operations)
    if not (wrong and _has_own_field(source, complaint.attribute, wrong)):
        return None
    name = re.compile(rf"(?:Get|Has)?{wrong.field}(?:Ok)?")
    code = _code_of(source, complaint.attribute)
    code += [declaration for at in code for declaration in _private_variables(at, code)]
    fields = {field: at for at in code for field in inside(at, "field_identifier") if name.fullmatch(field.text)}
    # A statement or a condition that serves another attribute too cannot change.
    others = (path for path in source.attributes if path != complaint.attribute and path not in complaint.holders)
    shared = {at for path in others for at in _code_of(source, path)}
    if not shared.isdisjoint(fields.values()) or all(map(_is_condition, fields.values())):
        return None
    return Proposal([replaced(field, field.text.replace(wrong.field, wrong.own_field)) for field in fields])


def _is_condition(at: Spot) -> bool:
    return child(parent(at), "condition") == at


def _code_of(source: ResourceSource, attribute: str) -> list[Spot]:
    """The statements and conditions between the answer and state."""
    stores = (one for name in STORING for one in source.handling(name, attribute).stores if not one.kept)
    writes = [write for store in stores for write in store.trail]
    return [*(write.at for write in writes), *(guard.at for write in writes for guard in write.guard or ())]


def _private_variables(at: Spot, code: list[Spot]) -> Iterator[Spot]:
    """The declarations of the variables in it that only this code uses."""
    function, names = outer_function(at), {one.text for one in inside(at, "identifier")}
    for declaration in inside(function, "short_var_declaration"):
        for name in names & declared_in(declaration):
            if all(any(one.holds(use) for one in (declaration, *code)) for use in uses(name, parent(declaration))):
                yield declaration


def _has_own_field(source: ResourceSource, attribute: str, wrong: Misreading) -> bool:
    """Whether the answer has it, with the type of the field that it replaces."""
    answer = wrong.stores[0].answer_type
    if declared := field_type(answer, wrong.field):
        return declared == field_type(answer, wrong.own_field)
    # Another module's struct shows its fields only where it is the request too, and both are filled in the same way.
    own, theirs = (sole_write(source.handling("create", path)) for path in (attribute, wrong.sibling))
    if not (answer and own and theirs and own.holder and own.holder.type == answer):
        return False
    forms = {re.sub(r'"\w+"|\w+(?=\.Value)|\s', "", one.at.text.partition(one.key)[2]) for one in (own, theirs)}
    return len(forms) == 1


RIGHT_FIELD = Template(
    name="right-field",
    kinds=("map-field",),
    words="stores the field of the answer in which the value is sent",
    propose=_right_field,
    trials=r"""
    siblings_field:
      provider: framework
      flaw: {'\(thing.Owner\)': (thing.Region)}
      config: {owner = "data": owner = "north"}
      before: [edit: {owner = "north": owner = "data"}]
      shows: '.owner: was cty.StringVal("data"), but now cty.StringVal("north")'
      after: [api gets: {owner: theirs}, apply, api has: {owner: data}]
      removal: [edit: {owner = "north": ""}, apply, api has: {owner: null, region: north}]
    """,
)
