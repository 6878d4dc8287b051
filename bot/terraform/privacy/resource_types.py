"""Whether a word is a resource type, where Terraform's grammar does not put it in a type's place."""

import re
from collections.abc import Iterable
from functools import cached_property

_WELL_KNOWN = (
    "alicloud archive aws awscc azapi azuread azurerm cloudflare cloudinit databricks datadog digitalocean docker "
    "external github gitlab google helm http kubectl kubernetes local null oci random terraform tfe time tls vault"
)
_DECLARED = re.compile(r'(?:resource|data)\s++"([a-z][\w-]{0,119}+)"\s++"')
_NAMED_PROVIDER = re.compile(r"provider[.-]([a-z0-9]++)|registry\.\w++\.\w++/[\w-]++/([a-z0-9]++)")
# `route53`, `wafv2`, `k8s`, `v1beta1`; but no more digits than a product's name or version has.
_WORD = re.compile(r"[a-z]{0,32}+(?:\d{1,4}+(?:[a-z]{1,9}+\d{0,2}+)?)?")
_LONG = 10  # letters, from which chance seldom spells something that can be pronounced
_VOWEL = re.compile(r"[aeiouy]")
_RARE_LETTER = re.compile(r"[jqxz]")
_UNPRONOUNCEABLE = re.compile(r"[^aeiouy\d]{6}|^[a-f\d]++$")
_KEY_KINDS = ("live", "sk", "pk", "rk", "pat", "tok")  # as in `acme_live_…`
# `Bearer `, `X-Api-Key: `, `the password is `
_AFTER_CREDENTIAL = re.compile(
    r"(?:bearer|basic|authorization|token|secret|passw(?:or)?d|passphrase|key|credentials?|cookie)"
    r"(?:[ \t:=`'\"*]|\bis\b|\bwas\b|\bof\b)++\Z",
    re.IGNORECASE,
)
# `a bucket named `, `workspace: `; but `a resource named ` or `Resource name: ` leads to a type.
_AFTER_NAMING = re.compile(
    r"(?<!source[ _])(?<!source is )(?<!type )\b(?:named|called|(?:name|user(?:name)?|workspace|account)(?: is|:))"
    r"[ \t`'\"*]++\Z",
    re.IGNORECASE,
)
# A string that is still open, after `StringVal(`, `= `, `-> `, `[`, `element ` or a key; or a type before its label.
_BEFORE_USERS_WORD = re.compile(
    r'(?:Val\(|[=>)] ?|\[|": ?|element |block key )\\?"(?:[^"\\\n]++|\\.)*+\Z|(?:_[a-z0-9]++|module)(?:\.|" ")\Z'
)
# In an address, a type follows only these. After any other step, the word is a name or a key in a path.
_AFTER_STEP = re.compile(r"[\w\]]\.\Z")
_BEFORE_TYPE = re.compile(r"\b(?:module\.[\w-]++(?:\[[^\]]*+\])?|data|resource)\.\Z")
_LOOK_BACK = 200
_MAX_OCCURRENCES = 50


class TypeNames:
    """What one paste shows about the words in it."""

    def __init__(self, text: str, provider: str | None) -> None:
        self._text = text
        self._provider = provider
        self._confirmed: dict[str, bool] = {}

    @cached_property
    def declared(self) -> dict[str, None]:
        """The types of the `resource` and `data` blocks, in order."""
        return dict.fromkeys(_DECLARED.findall(self._text))

    def prefixes(self, provider: str | None) -> set[str]:
        """What the types of `provider` start with, or without one, those of any that the paste names."""
        if provider:
            return type_prefixes(provider)
        named = {first or second for first, second in _NAMED_PROVIDER.findall(self._text)}
        return {"aws", "azurerm", "google", *named, *_prefixes_of(self.declared)}

    def confirms(self, word: str) -> bool:
        """For a word that starts with a provider's name."""
        if word not in self._confirmed:
            self._confirmed[word] = word in self.declared or (
                is_shaped_like_type(word) and not _is_users_word(word, self._text)
            )
        return self._confirmed[word]

    def is_type(self, word: str) -> bool:
        """Of any provider that is well known, or that the paste names."""
        return word.partition("_")[0] in self._any_prefixes and self.confirms(word)

    @cached_property
    def _any_prefixes(self) -> set[str]:
        return self.prefixes(None) | type_prefixes(self._provider) | set(_WELL_KNOWN.split())


def type_prefixes(provider: str | None) -> set[str]:
    """What a provider's types may start with: `google` or `googlebeta` for `google-beta`."""
    return {provider.replace("-", ""), provider.partition("-")[0]} if provider else set()


def _prefixes_of(types: Iterable[str]) -> Iterable[str]:
    return (name.partition("_")[0] for name in types)


def is_shaped_like_type(word: str) -> bool:
    """It is made of words, which a token or a generated name is not."""
    _, *words = word.split("_")
    return len(word) < 120 and bool(words) and words[0] not in _KEY_KINDS and all(map(_is_word, words))


def _is_users_word(word: str, text: str) -> bool:
    """Whether the text shows it somewhere as a credential, a value, a key, a label or a name."""
    start = -1
    for _ in range(_MAX_OCCURRENCES):
        if (start := text.find(word, start + 1)) < 0:
            break
        before, after = text[max(0, start - _LOOK_BACK) : start], text[start + len(word) : start + len(word) + 1]
        is_whole = not (after.isalnum() or after == "_")
        leads = (_AFTER_CREDENTIAL, _AFTER_NAMING, _BEFORE_USERS_WORD)
        is_step = _AFTER_STEP.search(before) and not _BEFORE_TYPE.search(before)
        if is_whole and (after == "@" or is_step or any(lead.search(before) for lead in leads)):
            return True
    return False


def _is_word(word: str) -> bool:
    if not word or not _WORD.fullmatch(word):
        return False
    if len(word) < _LONG:
        return True
    has_vowels = len(_VOWEL.findall(word)) * 5 >= sum(map(str.isalpha, word))
    return has_vowels and len(_RARE_LETTER.findall(word)) < 3 and not _UNPRONOUNCEABLE.search(word)
