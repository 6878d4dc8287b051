"""What a paste says about the provider's code, for when its source is not at hand."""

from bot.provider.model import Declaration, Sdk
from bot.terraform.paste import Paste

_FRAMEWORK_NAMES = {"planmodifier", "PlanModifiers", "tfsdk", "StringAttribute", "Int64Attribute", "BoolAttribute"}
_SDKV2_NAMES = {"ResourceData", "TypeString", "TypeInt", "TypeBool", "TypeList", "TypeSet", "TypeMap"}


def pasted_sdk(paste: Paste) -> Sdk | None:
    """By the module versions, or else by the Go code."""
    versions, names = paste.versions, paste.go.identifiers
    for framework, sdkv2 in ((versions.framework, versions.sdk), (names & _FRAMEWORK_NAMES, names & _SDKV2_NAMES)):
        if bool(framework) != bool(sdkv2):
            return "framework" if framework else "sdkv2"
    return None


def pasted_declaration(paste: Paste, attribute: str) -> Declaration | None:
    names = paste.go.attributes.get(attribute.rpartition(".")[2], frozenset())
    if names.isdisjoint(("Required", "Optional", "Computed")):  # every whole declaration has one of these
        return None
    return Declaration(
        path="",
        line=0,
        required="Required" in names,
        optional="Optional" in names,
        computed="Computed" in names,
        has_default="Default" in names,
        suppresses_diff="DiffSuppressFunc" in names,
        plan_modifiers=tuple(sorted(name for name in names if name.startswith(("Use", "RequiresReplace")))),
    )
