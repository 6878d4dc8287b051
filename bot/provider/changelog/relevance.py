"""Whether a changelog entry is about a resource and an attribute. A miss is better than a wrong match."""

import re
from collections.abc import Iterable, Sequence

from bot.provider.names import prefix_of, short_name
from bot.terraform.errors.panics import PLUGIN_CRASH
from bot.terraform.errors.provider_errors import VALUE_CONVERSION
from bot.terraform.errors.state_upgrade import STATE_UPGRADE
from bot.terraform.report import Signature

# What an entry opens with: `fix(dns_record):`, `resource/acme_queue:` or `**dns_record:**`.
_SCOPE = re.compile(r"\**(?:\w+\((?P<conventional>[\w/, -]+)\)!?|`?(?P<plain>[\w/, -]+?)`?)\**:")
# `data-source/`, `data.` or `ephemeral resource: `, just before a type.
_DATA_SOURCE_BEFORE = re.compile(
    r"(?:\b(?:data[ _-]?sources?|ephemeral(?: resource)?|list resource|action)[*:/ ]+(?:for )?|\bdata[./]|\bd/)`?$",
    re.IGNORECASE,
)
# ` data source`, just after a type or a list of types.
_DATA_SOURCE_AFTER = re.compile(r"`?(?:(?:,|,? and) `\w+`)*\**:? \(?data[ -]?source", re.IGNORECASE)

# `size`, `rule.0.port` or `rule[*].port`
_PATH = re.compile(r"(?<![\w/-])[a-z][a-z0-9_]*(?:\.[a-z0-9_*#]+|\[[\d*]*\])*(?![\w/-])")
_INDEX = re.compile(r"\[[\d*]*\]|\.[\d*#]+(?![a-z_])")
_NOUNS = r"(?:field|attribute|argument|propert(?:y|ie)|block|parameter)s?"
_TROUBLE = r"(?:(?:perma-?)?diffs?|drift|order(?:ing)?|casing|normali[sz]ation|inconsistenc(?:y|ies))"
# `the field ` or `drift in `, before a plain word.
_MARKED_BEFORE = re.compile(rf"\b(?:the {_NOUNS}|{_TROUBLE} (?:on|in|for|of|with)(?: the)?) $", re.IGNORECASE)
_MARKED_AFTER = re.compile(rf" (?:{_NOUNS}|{_TROUBLE})\b", re.IGNORECASE)
_CIRCUMSTANCE = re.compile(r" (?:when|if|while|unless|with|without) .*?(?:\. |; |$)")
_LITERALS = frozenset({"true", "false", "null", "nil", "terraform"})
# Names that many blocks of one resource share.
_COMMON = frozenset(
    {"id", "name", "type", "value", "values", "key", "enabled", "description", "state", "status", "mode"}
)

_CRASH = re.compile(r"crash|panic|nil pointer|segfault", re.IGNORECASE)
_MIGRATION = re.compile(r"upgrad|migrat|schema version", re.IGNORECASE)
_STATE_TROUBLE = re.compile(r"diffs?\b|drift|inconsisten|\bstate\b|\bplans?\b|recreat|unknown", re.IGNORECASE)
_VALIDATION = re.compile(r"\bvalidat|\bvalid values|allowed value|deprecat", re.IGNORECASE)


def names_resource(text: str, resource_type: str) -> bool:
    if short_name(resource_type) not in text:
        return False
    for match in re.finditer(rf"(?<![\w-]){re.escape(resource_type)}(?![\w*-])", text):
        if not _DATA_SOURCE_BEFORE.search(text[: match.start()]) and not _DATA_SOURCE_AFTER.match(text, match.end()):
            return True
    # A scope such as `**dns_record:**` is a resource, unless it is a service and the entry goes on to name one.
    scope = _SCOPE.match(text)
    scopes = re.split(r"[, ]+", scope["conventional"] or scope["plain"]) if scope else []
    is_scope = any(re.sub(r"^(?:resources?|r)/", "", name) == short_name(resource_type) for name in scopes)
    return is_scope and not re.search(rf"\b{re.escape(prefix_of(resource_type))}_|(?i:data[ _-]?source)", text)


def names_attribute(text: str, resource_type: str, attribute: str, declared: Iterable[str]) -> bool:
    """Not the block around it, nor something in it. `declared` has the resource's dotted paths, if they are known."""
    steps = attribute.split(".")
    is_ambiguous = steps[-1] in _COMMON or any(
        path != attribute and path.split(".")[-1] == steps[-1] for path in declared
    )
    # In "fix `a` when `b` is set", `b` is only a circumstance. In "fix a diff when `b` is set", it is the subject.
    paths = _paths_in(_CIRCUMSTANCE.sub("", text), resource_type, steps) or _paths_in(text, resource_type, steps)
    others = [path for path in paths if not set(path) <= set(steps)]
    for path in paths:
        if path == steps:
            if len(path) > 1 or attribute not in _COMMON or not (others and "block" in text):
                return True
        elif path == steps[-len(path) :]:  # itself, without the blocks around it
            has_parent = len(path) > 1 or any(other[-1] in steps[:-1] for other in paths)
            if has_parent or not (is_ambiguous or (others and "block" in text)):
                return True
    return False


def could_explain(text: str, signature: Signature | None) -> bool:
    """A fixed crash or validation does not cure a wrong value, and only a fixed crash cures a crash."""
    if signature == PLUGIN_CRASH:
        return bool(_CRASH.search(text))
    if signature == STATE_UPGRADE:
        return bool(_MIGRATION.search(text))
    if signature is None or _STATE_TROUBLE.search(text):
        return True
    return not _VALIDATION.search(text) and (signature == VALUE_CONVERSION or not _CRASH.search(text))


def _paths_in(text: str, resource_type: str, expected: Sequence[str]) -> list[list[str]]:
    """The attribute paths in an entry. A plain word counts only if it is `expected` and its neighbours mark it."""
    scope = _SCOPE.match(text)
    found = []
    for match in _PATH.finditer(text, scope.end() if scope and " " not in scope[0] else 0):
        before, after = text[max(0, match.start() - 40) : match.start()], text[match.end() : match.end() + 20]
        steps = _INDEX.sub("", match[0]).split(".")
        is_quoted = before.endswith(("`", '"', "'", "`.")) and after.startswith(("`", '"', "'", " ="))
        is_code = "_" in match[0] or (len(steps) > 1 and len(steps[0]) > 1)  # not "e.g"
        is_marked = steps[0] in expected and (_MARKED_BEFORE.search(before) or _MARKED_AFTER.match(after))
        if steps[0].startswith(f"{prefix_of(resource_type)}_") and steps[0] not in expected:
            # A type is no attribute. After this resource's own type comes a path from the top.
            is_ours = steps[0] == resource_type and steps[1:2] == list(expected[:1])
            steps = steps[1:] if is_ours or len(steps) == 1 else steps
        is_setting = before.lower().endswith(("provider `", "provider-level `"))
        if steps and (is_quoted or is_code or is_marked) and steps[0] not in _LITERALS and not is_setting:
            found.append(steps)
    return found
