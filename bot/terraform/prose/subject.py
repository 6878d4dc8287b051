"""Which resource an issue is about, for output that does not say."""

import re
from collections import Counter

from bot.terraform.privacy.resource_types import TypeNames

_LOGGED = re.compile(r"tf_(?<!\Stf_)(?:resource|data_source)_type=([a-z]\w*+)")
# Not after a dot, quote or bracket, where it would be a label or a key; nor before `=`, as an argument or a bare key.
_TYPE_NAME = re.compile(r"(?:(?<![\w.\"'\[/=@:-])|(?<=\bdata\.))([a-z][a-z0-9]*+(?:_[a-z0-9]++)++)(?![\w\"+-]|\s*+=)")
_AFFECTED = re.compile(r"affected resource[^\n]{0,200}+\s*+((?:[^\n#][^\n]{0,500}+\n?){1,10})", re.IGNORECASE)
_AFFECTED_SECTION = re.compile(r"^[#* \t]*+(?:new or )?affected resource([^\0]{0,3000})", re.IGNORECASE | re.MULTILINE)
_COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.DOTALL)
_LISTED = re.compile(r"^[-*+` ]*+(\w++)[`* ]*+$", re.MULTILINE)
_MAX_NAMES = 50
# A type that ends in one of these manages a part of another resource.
LINKING_WORDS = ("association", "attachment", "assignment", "member", "membership", "binding", "rule")


def affected_types(text: str) -> list[str]:
    """The words that are shaped like types, from the template's heading to the next. Never to be shown."""
    found = _AFFECTED_SECTION.search(text)
    return _TYPE_NAME.findall(_COMMENT.sub("", found[1]).partition("\n#")[0]) if found else []


def guess_resource_type(title: str, prose: str, text: str, types: TypeNames, provider: str | None) -> str | None:
    """In order of trust: a log field, the title, the template's list, the configuration, the rest of the prose."""
    if len(logged := set(_LOGGED.findall(text))) == 1:
        return str(logged.pop())
    prefixes = types.prefixes(provider)
    affected = found[1] if (found := _AFFECTED.search(prose)) else ""
    items = _LISTED.findall(affected)

    def types_in(words: str) -> list[str]:
        """The commonest first."""
        names = Counter(name for name in _TYPE_NAME.findall(words) if name.partition("_")[0] in prefixes)
        return [name for name, _ in names.most_common(_MAX_NAMES) if name in items or types.confirms(name)]

    own = [name for name in types.declared if name.partition("_")[0] in prefixes]
    listed, commonest = types_in(affected), types_in(prose)
    # A title may shorten the type, or misspell it.
    titled = [name for name in types_in(title) if name in own or name in listed or not (own or listed)]
    titled.sort(key=lambda name: name.endswith(LINKING_WORDS))  # named beside a whole resource, a part is its rival
    return next(iter(titled or listed or [name for name in commonest if name in own] or own or commonest), None)
