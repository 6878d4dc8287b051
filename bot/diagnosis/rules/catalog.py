"""A set of rules, and the built-in one."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from bot.diagnosis.identity.traits import TRAITS_FORMAT
from bot.diagnosis.rules.documents import DocumentError, load_document, read_document
from bot.diagnosis.rules.rule import Rule, RuleGroup
from bot.diagnosis.symptoms.symptom import Symptom
from bot.terraform.report import Signature

_PACKAGE = Path(__file__).resolve().parents[2]
# Inside the package in a wheel, beside it in a checkout.
BUILTIN_RULES = _PACKAGE / "rules" if (_PACKAGE / "rules").is_dir() else _PACKAGE.parent / "rules"

_GROUP = re.compile(r"^common:", re.MULTILINE)
# The fields that decide what is stored about an issue. The others are advice, which is worded afresh each time.
_DECIDING: dict[str, Any] = {
    **dict.fromkeys(("id", "signatures", "cause", "priority", "confidence", "owner", "grouping"), True),
    **dict.fromkeys(("when", "unless", "unsafe_when", "high_when"), True),
    "other_cause": {"__all__": {"when"}},
}


class Catalog:
    """Disabled rules stay in it: they still claim their errors, which then get no answer."""

    def __init__(self, rules: Iterable[Rule], disabled: Iterable[str] = ()) -> None:
        self._given = tuple(rules)
        self.disabled = frozenset(disabled)
        self._ranked: dict[Signature, list[Rule]] = {}

    @cached_property
    def rules(self) -> Mapping[str, Rule]:
        return dict(sorted({rule.id: rule for rule in self._given}.items()))

    def _including(self, signature: Signature) -> Iterable[Rule]:
        """At least the rules for this signature."""
        return self.rules.values()

    def customised(self, extra: Iterable[Rule] = (), disabled: Iterable[str] = ()) -> "Catalog":
        """An extra rule replaces one with the same id."""
        return Catalog([*self.rules.values(), *extra], self.disabled.union(disabled))

    def candidates(self, signature: Signature) -> list[Rule]:
        """The rules for a signature, highest priority first."""
        if signature not in self._ranked:
            rules = (rule for rule in self._including(signature) if signature in rule.signatures)
            self._ranked[signature] = sorted(rules, key=lambda rule: (-rule.priority, rule.id))
        return self._ranked[signature]

    @cached_property
    def enabled(self) -> list[Rule]:
        """Highest priority first."""
        return sorted((rule for rule in self.rules.values() if rule.id not in self.disabled), key=lambda r: -r.priority)

    @cached_property
    def names(self) -> frozenset[str]:
        """What a maintainer may pin: the id or the cause of any enabled rule."""
        return frozenset(name for rule in self.enabled for name in (rule.id, rule.cause))

    def named(self, name: str) -> list[Rule]:
        """The rule with this id, then the rules of this cause: some names are both."""
        return sorted((rule for rule in self.enabled if name in (rule.id, rule.cause)), key=lambda r: r.id != name)

    def matching(self, symptom: Symptom) -> Iterator[Rule]:
        return (rule for rule in self.candidates(symptom.report.signature) if rule.matches(symptom))

    @cached_property
    def digest(self) -> str:
        """Changes whenever stored diagnoses may have gone stale."""
        rules = (rule.model_dump_json(include=_DECIDING) for rule in self.rules.values())
        return hashlib.sha256("\n".join([str(TRAITS_FORMAT), *sorted(self.disabled), *rules]).encode()).hexdigest()[:16]


def rule_files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(file for file in path.rglob("*") if file.suffix.lower() in (".yml", ".yaml"))


def _rules_in(file: Path) -> tuple[Rule, ...]:
    text = read_document(file)
    if _GROUP.search(text):
        return load_document(text, RuleGroup, str(file)).rules
    return (load_document(text, Rule, str(file)),)


def load_rules(path: Path) -> tuple[list[Rule], list[DocumentError]]:
    """The sound rules under a path, and an error for each file that is not."""
    rules: dict[str, Rule] = {}
    errors = []
    for file in rule_files(path):
        try:
            found = _rules_in(file)
        except DocumentError as error:
            errors.append(error)
            continue
        for rule in found:
            if rules.setdefault(rule.id, rule) is not rule:
                errors.append(DocumentError(str(file), f"another file also defines {rule.id}", field="id"))
    return list(rules.values()), errors


_builtin_rules_in = cache(_rules_in)


class _BuiltinCatalog(Catalog):
    """Loads a file when its rules are first needed, since a short run meets one signature or two."""

    def __init__(self) -> None:
        super().__init__(())
        self._texts = {file: read_document(file) for file in rule_files(BUILTIN_RULES)}

    @cached_property
    def rules(self) -> Mapping[str, Rule]:
        return Catalog(rule for file in self._texts for rule in _builtin_rules_in(file)).rules

    def _including(self, signature: Signature) -> Iterable[Rule]:
        return (rule for file, text in self._texts.items() if signature in text for rule in _builtin_rules_in(file))


@cache
def builtin_catalog() -> Catalog:
    return _BuiltinCatalog()
