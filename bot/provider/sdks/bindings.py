"""Which Go type the framework converts each attribute from or to."""

from collections.abc import Container, Iterator

from bot.provider.go.memory import attribute_name
from bot.provider.go.types import GoType, Types
from bot.provider.go.values import ANY
from bot.provider.model import Binding

_OWN_VALUES = "github.com/hashicorp/terraform-plugin-framework/types"


def bindings_in(whole: Binding, types: Types, declared: Container[str]) -> Iterator[Binding]:
    """It and its parts, down to the framework's own values. Not custom types, which convert themselves."""
    shape = types.underlying(whole.type.pointee)
    if shape and shape.package.startswith(_OWN_VALUES):
        yield whole
    if shape is None or _converts_itself(types, whole.type.pointee) or not (shape.is_basic or shape.kind != "named"):
        return
    if shape.kind in ("slice", "map"):
        yield whole
        if shape.element and not whole.is_element:
            element = whole._replace(type=shape.element, field=None, may=ANY, is_element=True)
            yield from bindings_in(element, types, declared)
    elif shape.kind == "struct":
        fields = [route[-1] for route in types.routes(shape)]
        tags = {name: one for one in fields if (name := attribute_name(one))}
        is_whole = all(types.fields(one.type) for one in fields if one.is_embedded)
        yield whole._replace(tags=tags if is_whole else None)
        for name, field in tags.items():
            if field.type and (path := f"{whole.path}.{name}".lstrip(".")) in declared:
                member = Binding(whole.call, whole.root, path, field.type, field, ANY, guard=whole.guard)
                yield from bindings_in(member, types, declared)
    elif shape.is_basic:
        yield whole


def _converts_itself(types: Types, of: GoType) -> bool:
    embedded = (route[-1].type for route in types.routes(of) if route[-1].is_embedded)
    if any(one is None or (one.pointee.at is None and one.pointee.kind == "named") for one in embedded):
        return True
    owners = (of, *(route[-1].type for route in types.routes(of) if route[-1].is_embedded))
    return any(
        types.method(one, name) for one in owners for name in ("ToTerraformValue", "FromTerraform5Value", "SetUnknown")
    )
