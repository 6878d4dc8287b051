"""The versions of Terraform, the provider and its SDK, each told from the others by the words before it."""

import re
from collections.abc import Iterator

from bot.terraform.report import Versions

# `1.9`, `1.9.2` or `1.9.2-rc1`, but no part of an IP address.
_VERSION = re.compile(
    r"(?<!\d)(?<!\d\.)\d{1,4}\.\d{1,4}(?:\.\d{1,4})?(?:-(?:alpha|beta|rc|pre)(?:\.?\d{1,14}){0,3})?(?![.:]?\d)"
)
# What may stand between a name and its number, as in `Terraform core version is: v`.
_FILLER_WORDS = "versions?|core|used|is|of|with|on|latest"
_FILLER = rf"(?:\W|{_FILLER_WORDS}|v)*+"
_NAMES = "terraform|tf|tofu|sdk|framework|provider"
_FENCE_LANGUAGES = "shell|console|text|bash|sh|hcl"
# All that the patterns below allow between a name and its number.
_UP_TO_NUMBER = rf"(?:\W|{_FILLER_WORDS}|cli|s\)|v2(?![.\d])|{_FENCE_LANGUAGES}|v){{0,100}}+(?=\d)"
_CORE = re.compile(rf"(?<![\w/.-])(?:(terraform|tf)|opentofu|tofu)(?: cli)?{_FILLER}$")
_SDK = re.compile(rf"(?:terraform-plugin-sdk(?:/v2)?|(?<![\w-])sdk(?:v2)?(?= version)|plugin sdk){_FILLER}$")
_FRAMEWORK = re.compile(rf"(?:plugin-framework|(?<![\w-])framework){_FILLER}$")
_ANY_PROVIDER = re.compile(rf"(?:(\S*+) )?provider(?:\(s\))?{_FILLER}$")
# The word before "provider", where it names no other provider.
_OTHER_THAN_A_NAME = re.compile(r"|\W*+|terraform|the|this|with|on|and|your|latest|in|of|using|to|.*[,;:.(\d]")
_CONSTRAINT = re.compile(r"(?:~>|[<>]=?|!=)\s*+v?$|required_version")
_LOWER_BOUND = re.compile(r"(?:~>|>=?)\s*+v?$")
# After a provider's name in a configuration: ` = { source = "…", version = "~> 5.12" }`.
_REQUIRED = r'"?\s*+=?\s*+\{[^{}]{0,200}?\bversion\s*+=\s*+"(?:~>|>=?|=)?\s*+v?(\d{1,4}(?:\.\d{1,4}){0,2})[\s",]'
# What a template says after "version": `(the latest, if you can)`, `(e.g. 1.2.3)` or an HTML comment.
_REMARK = re.compile(
    r"version[*_: ]{0,5}+(?:\((?:(?:e\.?g|for example|such as)[^()\n]{1,80}+|[^()\d\n]{2,100}+)\)"
    r"|\s{0,5}+<!--[^<>]{0,300}+>)"
)
_BOTH = re.compile(r"terraform\W+(?:cli )?(?:and|&)[^\n]*+\s*+v?$")  # a heading that asks for both versions
_LIKE_CORE_VERSION = re.compile(r"[01]\.[12]?\d\b")


def read_versions(folded: str, provider: str | None) -> Versions:
    """A constraint such as `~> 5.0` is only a floor. What `terraform version` printed outranks what was typed."""
    folded = _REMARK.sub("version ", folded)
    floors = re.findall(rf"(?<![\w-]){re.escape(provider.lower())}{_REQUIRED}", folded) if provider else []
    own = re.compile(rf"(?<![a-z0-9]){re.escape(provider.lower())}(?:_|\W+provider)?{_FILLER}$") if provider else None
    found: dict[str, tuple[bool, str]] = {}
    for version in _candidates(folded, provider):
        before = folded[max(0, version.start() - 100) : version.start()].replace("```", " ")
        before = re.sub(rf"\n *+(?:{_FENCE_LANGUAGES})\n", "\n", before)
        owner = _owner(before, own)
        if owner in ("terraform", "opentofu") and not _LIKE_CORE_VERSION.match(version[0]):
            continue
        if owner == "provider" and _BOTH.search(before) and _LIKE_CORE_VERSION.match(version[0]):
            continue
        if _CONSTRAINT.search(before[-24:]):
            if owner == "provider" and _LOWER_BOUND.search(before[-24:]) and "-" not in version[0]:
                floors.append(version[0])
            continue
        is_printed = before.endswith((" v", "_v", "@v")) and version[0].count(".") >= 2
        if owner and (owner not in found or is_printed > found[owner][0]):
            found[owner] = is_printed, version[0]
    named = {owner: version for owner, (_, version) in found.items()}
    floor = max(([*map(int, one.split(".")), 0, 0][:3] for one in floors), default=[])
    return Versions(
        terraform=named.get("opentofu") or named.get("terraform"),
        provider=named.get("provider"),
        sdk=named.get("sdk"),
        framework=named.get("framework"),
        provider_floor=".".join(map(str, floor)) or None,
    )


def _candidates(folded: str, provider: str | None) -> Iterator[re.Match[str]]:
    """The numbers that follow a name, once each: a log repeats its provider's version on every line."""
    own = f"|{re.escape(provider.lower())}_?" if provider else ""
    seen: set[str] = set()
    for named in re.finditer(rf"(?:{_NAMES}{own}){_UP_TO_NUMBER}", folded):
        version = _VERSION.match(folded, named.end())
        if version and (key := folded[max(0, named.start() - 12) : version.end()]) not in seen:
            seen.add(key)
            yield version


def _owner(before: str, own: re.Pattern[str] | None) -> str | None:
    if _SDK.search(before):
        return "sdk"
    if _FRAMEWORK.search(before):
        return "framework"
    if core := _CORE.search(before):
        return "terraform" if core[1] else "opentofu"
    if own is None:
        return None
    if own.search(before):
        # "Grafana 8.5" is the service. The provider's name stands in an address, or beside the word "provider".
        line = before.rstrip(" \nv").rpartition("\n")[2]
        return "provider" if "provider" in line or "/" in line or before.endswith(" v") else None
    unnamed = _ANY_PROVIDER.search(before)
    return "provider" if unnamed and _OTHER_THAN_A_NAME.fullmatch(unnamed[1] or "") else None
