"""Which provider a repository holds, and which resource types are its own."""

import re
from collections.abc import Iterable

_REPOSITORY = re.compile(
    r"(?:terraform|opentofu|tofu)-provider-([a-z0-9][a-z0-9_-]*)|([a-z0-9][a-z0-9_-]*)-terraform-provider"
)


def provider_name(repository: str) -> str | None:
    """`google-beta` for `hashicorp/terraform-provider-google-beta`; None for a repository that is not named so."""
    match = _REPOSITORY.fullmatch(repository.rpartition("/")[2].lower().removesuffix(".git"))
    return (match[1] or match[2]) if match else None


def prefix_of(resource_type: str) -> str:
    """The provider that Terraform infers from a type: all before the first underscore, or the whole of `external`."""
    return resource_type.partition("_")[0]


def named_after(resource_type: str, provider: str) -> bool:
    """Whether the type carries the provider's name. A variant such as `google-beta` serves `google_` types.

    False proves nothing, since a prefix is free to differ from the name: see `ProviderKnowledge.is_foreign`.
    """
    words = re.split(r"[-_]", provider.lower())
    return any(squashed(prefix) in {*words, "".join(words)} for prefix in prefixes_of(resource_type, [provider]))


def short_name(resource_type: str) -> str:
    """The type without its prefix, as documentation pages and most file names have it."""
    return resource_type.partition("_")[2] or resource_type


def prefixes_of(resource_type: str, providers: Iterable[str]) -> frozenset[str]:
    """Its first word, and any longer start that spells one of these names of the provider."""
    words, names = resource_type.split("_"), set(map(squashed, providers))
    longer = ("_".join(words[:length]) for length in range(2, len(words)))
    return frozenset({words[0], *(start for start in longer if squashed(start) in names)})


def squashed(name: str) -> str:
    """Files, identifiers and types spell one name with different breaks and letter case."""
    return name.replace("_", "").replace("-", "").lower()


def with_parents(path: str) -> list[str]:
    """`rule`, `rule.port` and `rule.port.from`, for the last of these."""
    names = path.split(".")
    return [".".join(names[:length]) for length in range(1, len(names) + 1)]


def parents_of(path: str) -> list[str]:
    return with_parents(path)[:-1]
