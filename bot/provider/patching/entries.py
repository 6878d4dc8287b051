"""Templates that change an attribute's entry in an SDKv2 schema."""

from collections.abc import Iterator

from bot.provider.go_nodes import elements, parts
from bot.provider.patching.replacement import is_in_set
from bot.provider.patching.splices import Edit, edit, ends_its_line, indent_of, lines_after, may_edit
from bot.provider.trace import Template
from bot.provider.tracing.code import ResourceCode
from bot.terraform.syntax.trees import text_of

_COMPARISONS: dict[Template, str] = {
    "ignore-case": "strings.EqualFold(before, after)",
    "ignore-space": "strings.TrimSpace(before) == strings.TrimSpace(after)",
}
# The SDK passes "" for a value that is absent or not yet known, and neither is a matter of spelling.
_SUPPRESSION = """\
DiffSuppressFunc: func(_, before, after string, _ *{sdk}.ResourceData) bool {{
	return before != "" && after != "" && {comparison}
}},
DiffSuppressOnRefresh: true,"""
_RIVALS = ("DiffSuppressFunc", "DiffSuppressOnRefresh", "StateFunc")


def entry_edits(path: str, code: ResourceCode) -> Iterator[tuple[Template, Edit]]:
    declared, literal = code.attributes.get(path), code.entry(path)
    if not (code.sdk == "sdkv2" and declared and literal and declared.type == "string" and declared.is_configurable):
        return
    if not (code.has_own_literal(path) and may_edit(literal)) or is_in_set(path, code):
        return
    fields = {text_of(parts(one)[0]): one for one in elements(literal.node) if one.type == "keyed_element"}
    if "Type" not in fields or not fields.keys().isdisjoint(_RIVALS):
        return
    sdk, last = text_of(parts(fields["Type"])[-1]).partition(".")[0], literal.at([*fields.values()][-1])
    indent = indent_of(last)
    if indent is None or not ends_its_line(last, ",") or f"*{sdk}.ResourceData".encode() not in literal.file.content:
        return
    for template, comparison in _COMPARISONS.items():
        added = lines_after(last, _SUPPRESSION.format(sdk=sdk, comparison=comparison), indent)
        yield template, edit(literal.file, [added], "strings", changes_requests=True)
