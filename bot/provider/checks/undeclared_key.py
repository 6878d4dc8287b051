"""SDKv2 finds an attribute by a string, which the compiler cannot check."""

from collections.abc import Iterator

from bot.provider.checks.check import Check, Flaw, is_chosen_by_the_user
from bot.provider.go.syntax import Spot, field_text
from bot.provider.model import ResourceSource


def _find(source: ResourceSource) -> Iterator[Flaw]:
    for operation, run in source.runs.items() if not source.has_other_attributes else ():
        for reading in run.readings:
            key = reading.origin.path[0] if reading.origin.path else "id"
            # Under a condition, the code may serve another resource that has the attribute.
            if key == "id" or key in source.attributes or not is_chosen_by_the_user(source, reading.guard):
                continue
            if reading.method == "Set":
                failure = f"Each {operation} gets an error here, and panics in a test: the schema has no `{key}`."
                yield Flaw(key, reading.at, failure, "Invalid address to set", "invalid-set-address")
            elif reading.method == "Get" and _is_asserted(reading.at):
                failure = f"Each {operation} crashes: the schema has no `{key}`, so this is nil."
                yield Flaw(
                    key, reading.at, failure, "panic: interface conversion: interface {} is nil", "panic-type-assertion"
                )


def _is_asserted(call: Spot) -> bool:
    assertion = call.node.parent
    if assertion is None or assertion.type != "type_assertion_expression":
        return False
    return (
        "," not in field_text(call.statement.node, "left")
        or field_text(call.statement.node, "right") != call.at(assertion).text
    )


CHECK = Check(
    id="undeclared-key",
    title="`d.Set` or `d.Get` names an attribute that the schema lacks",
    sdks=("sdkv2",),
    causes=("invalid-set-address", "type-assertion"),
    find=_find,
)
