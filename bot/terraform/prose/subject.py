"""Which resource an issue is about, for output that does not say."""

import re
from collections import Counter

from bot.terraform.report import RESOURCE_TYPE
from bot.terraform.syntax.addresses import type_prefixes

_DECLARED = re.compile(r'(?:resource|data)\s++"([a-z][\w-]*+)"\s++"')
_LOGGED = re.compile(r"tf_(?:resource|data_source)_type=([a-z]\w*+)")
_NAMED_PROVIDER = re.compile(r"provider[.-]([a-z0-9]++)|registry\.\w++\.\w++/[\w-]++/([a-z0-9]++)")
# Not after a dot, quote or bracket, where it would be a label or a key; nor before `=`, as an argument or a bare key.
_MENTION = re.compile(r"(?:(?<![\w.\"'\[/=@:-])|(?<=\bdata\.))([a-z][a-z0-9]*+)((?:_[a-z0-9]++)++)(?![\w\"-]|\s*+=)")
_AFFECTED = re.compile(r"affected resource[^\n]*+\s*+((?:[^\n#][^\n]*+\n?){1,10})", re.IGNORECASE)
_REACH = 64 * 1024


def guess_resource_type(title: str, prose: str, text: str, provider: str | None) -> str | None:
    """In order of trust: a log field, the title, the template's list, the configuration, the rest of the prose.

    A word counts as a type only if it starts with a provider's name, since any other may be the reporter's label.
    """
    text = text[:_REACH]
    if len(logged := {found[1] for found in _LOGGED.finditer(text)}) == 1:
        return logged.pop()
    declared = list(dict.fromkeys(_DECLARED.findall(text)))
    affected = _AFFECTED.search(prose)
    if provider:
        prefixes = type_prefixes(provider)
    else:
        prefixes = {"aws", "azurerm", "google"} | {first or second for first, second in _NAMED_PROVIDER.findall(text)}
        prefixes |= {name.partition("_")[0] for name in declared}

    def mentioned(words: str) -> list[str]:
        return [prefix + rest for prefix, rest in _MENTION.findall(words[:_REACH]) if prefix in prefixes]

    own = [name for name in declared if name.partition("_")[0] in prefixes]
    listed = mentioned(affected[1]) if affected else []
    commonest = [name for name, _ in Counter(mentioned(prose)).most_common()]
    # A title may shorten the type, or misspell it.
    titled = [name for name in mentioned(title) if name in own or name in listed or not (own or listed)]
    candidates = titled or listed or [name for name in commonest if name in own] or own[:1] or commonest
    return next((name for name in candidates if RESOURCE_TYPE.fullmatch(name)), None)
