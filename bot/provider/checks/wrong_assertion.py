"""`d.Get` gives one Go type for each type of attribute."""

import re
from collections.abc import Iterator

from bot.provider.checks.check import Check, Flaw
from bot.provider.go.syntax import field_text
from bot.provider.go.values import ELEMENT
from bot.provider.model import ResourceSource

_GIVEN = {
    "TypeString": "string", "TypeBool": "bool", "TypeInt": "int", "TypeFloat": "float64",
    "TypeList": "[]any", "TypeMap": "map[string]any", "TypeSet": "*Set",
}  # fmt: skip
_SWITCHES = ("type_switch_statement", "expression_switch_statement")
_CONCRETE = re.compile(r"string|bool|u?int\d*|float\d\d|\[\].+|map\[.+|\*Set")


def _find(source: ResourceSource) -> Iterator[Flaw]:
    for operation, run in source.runs.items():
        for reading in run.assertions:
            path, declared = reading.origin.dotted, source.attributes.get(reading.origin.dotted)
            if not (declared and declared.flags_known and declared.entry) or ELEMENT in reading.origin.path[-1:]:
                continue
            # Further on, a switch or a helper's caller may have settled the type.
            if not any(
                one.at.function == reading.at.function for one in source.readings(path, operation)
            ) or reading.at.within(*_SWITCHES):
                continue
            given = _GIVEN.get(declared.entry.fields["Type"].text.rpartition(".")[2])
            wanted = re.sub(r"\w+\.", "", field_text(reading.at.node, "type")).replace("interface{}", "any")
            if given and given != wanted and _CONCRETE.fullmatch(wanted):
                failure = f"The {operation} crashes on this line: `{path}` is a `{given}`, and not a `{wanted}`."
                yield Flaw(path, reading.at, failure, "panic: interface conversion", "panic-type-assertion")


CHECK = Check(
    id="wrong-assertion",
    title="A value from `d.Get` is asserted to be of another type",
    sdks=("sdkv2",),
    causes=("type-assertion",),
    find=_find,
)
