"""Which attribute a reporter's words point at, where the pasted error is cut off before its path.

Any word may be a label or a value, so only a two-byte digest of it is kept. That is enough to recognise the attribute
of another report, and too little to give the word back.
"""

import re
from zlib import crc32

MAX_NAMES = 3  # with more, the words describe the configuration rather than the fault
MAX_TITLE_WORDS = 12

_REACH = 8000
_NOUN = r"(?:attribute|argument|field|block|property)"
# `rule[0].port`, `max_size` or "the tier attribute". After `var.` or a resource type comes the user's own name.
_NAME = re.compile(
    r"(?<![\w./\"'=:@-])(?P<mark>`\.?|\.)?(?P<path>[a-z][a-z0-9_]*+(?:\[\d*+\]|\.[a-z0-9_]++)*+)(?![\w/(-])"
    rf"(?P<noun>`? {_NOUN}\b)?"
)
_MAY_NAME = re.compile(rf"[`_\[]|\.[a-z]|{_NOUN}")
_CLAUSE_END = re.compile(r"[.!?;,:]\s|\n|\bbut\b")
_EXCUSED = re.compile(r"\b(?:fine|works?|unaffected|unlike|nothing to do with|not (?:about|caused|related))\b")
_NO_ATTRIBUTE = re.compile(
    r"terraform|tofu|plan|apply|import|null|true|false|var|local|module|data|each|count|for_each|depends_on|lifecycle"
    r"|ignore_changes|(?:linux|darwin|windows)_\w+|the|an?|this|that|one|which|same|every|any|no|my|whole|nested|new"
    r"|sensitive|computed|optional|required"
)
# Words that titles use for the error itself, though some resource has an attribute of each name.
_TITLE_WORDS = re.compile(
    r"provider|resource|result|error|state|value|values|type|version|update|create|delete|change|issue|default|set"
    r"|object|output|message|config|configuration|action|source|time|name|id|in|on|to|from|with|when|after|is"
)


def attribute_hints(prose: str, resource_type: str | None) -> tuple[int, ...]:
    """The names in the title; or else those in the sentences; or else the title's plain words."""
    title, _, sentences = prose[:_REACH].partition("\n")
    if names := _names(title, resource_type) or _names(sentences, resource_type):
        return tuple(map(_digest, names)) if len(names) <= MAX_NAMES else ()
    own = (resource_type or "").split("_")
    words = (word for clause in _accusing(title.lower()) for word in re.findall(r"\b[a-z]++\b", clause))
    telling = (word for word in words if word not in own and not _TITLE_WORDS.fullmatch(word))
    return tuple(map(_digest, dict.fromkeys(telling)))[:MAX_TITLE_WORDS]


def names_in_title(title: str) -> frozenset[str]:
    """The words that may be an attribute's name. A common one counts only as code."""
    words = re.findall(r"\w++", title.lower())
    quoted = re.findall(r"[`.](\w++)`", title.lower())
    return frozenset((*quoted, *(word for word in words if not _TITLE_WORDS.fullmatch(word))))


def hints_at(attribute: str) -> set[int]:
    """People name an attribute by itself, or with its block."""
    steps = attribute.split(".")
    return {_digest(steps[-1]), _digest(".".join(steps[-2:]))}


def _digest(name: str) -> int:
    return crc32(name.encode(errors="replace")) & 0xFFFF


def _accusing(text: str) -> list[str]:
    return [clause for clause in _CLAUSE_END.split(text) if not _EXCUSED.search(clause)]


def _names(text: str, resource_type: str | None) -> list[str]:
    """The last two steps of each attribute path."""
    type_prefix = f"{(resource_type or '').partition('_')[0]}_"
    names = []
    clauses = (clause for clause in _accusing(text) if _MAY_NAME.search(clause))
    for found in (found for clause in clauses for found in _NAME.finditer(clause)):
        steps = re.findall(r"[a-z][a-z0-9_]*", found["path"])
        looks_like_one = found["mark"] or found["noun"] or "_" in found["path"] or "[" in found["path"]
        is_type = steps[0].startswith(type_prefix) or (resource_type or "").endswith(f"_{steps[0]}")
        if looks_like_one and not is_type and not _NO_ATTRIBUTE.fullmatch(steps[0]):
            names.append(".".join(steps[-2:]))
    return list(dict.fromkeys(names))
