"""Running rules' examples."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from bot.diagnosis.engine import symptoms_of
from bot.diagnosis.rules.catalog import Catalog
from bot.diagnosis.rules.rule import Rule
from bot.diagnosis.symptoms.context import Sources
from bot.diagnosis.why import why
from bot.provider.files.tree import MemoryTree
from bot.provider.inquiry import Subject
from bot.provider.names import prefixes_of
from bot.provider.source import Source
from bot.terraform.pastes import read_pastes

_GO_FILE = re.compile(r"^```go\n(package .*?)^```", re.MULTILINE | re.DOTALL)


def check_examples(rules: Iterable[Rule], catalog: Catalog) -> list[str]:
    """One line for each example that fails or ties, with `rules` competing against the catalog's own."""
    rules = list(rules)
    catalog = catalog.customised(rules)
    problems: list[str] = []
    for rule in rules:
        for field, texts in (("match", rule.examples.match), ("no_match", rule.examples.no_match)):
            for index, text in enumerate(texts):
                found = dict.fromkeys(_problems(rule, text, catalog, must_match=field == "match"))
                problems += (f"{rule.id}: examples.{field}[{index}]: {problem}" for problem in found)
    return problems


def check_complete(rule: Rule) -> list[str]:
    """What the catalog asks of its own rules, beyond what the format does."""
    parts = {"examples.match": rule.examples.match, "examples.no_match": rule.examples.no_match, "links": rule.links}
    return [f"{rule.id}: {field}: needs at least one" for field, part in parts.items() if not part]


def _problems(rule: Rule, text: str, catalog: Catalog, *, must_match: bool) -> Iterator[str]:
    symptoms = symptoms_of(read_pastes(text), catalog, _sources_in(text))
    chosen: set[str] = set()
    for symptom in symptoms:
        best = list(islice(catalog.matching(symptom), 2))
        chosen.update(one.id for one in best[:1])
        if len(best) == 2 and best[0].priority == best[1].priority:
            yield f"{best[0].id} and {best[1].id} tie at priority {best[0].priority}"
    if must_match and not symptoms:
        yield "holds no Terraform output that can be read"
    elif must_match and rule.id not in chosen:
        yield f"should match, but got {', '.join(sorted(chosen)) or 'no rule'}; {_reason(rule, text, catalog)}"
    elif not must_match and rule.id in chosen:
        yield f"should not match, but does; {_reason(rule, text, catalog)}"


def _sources_in(example: str) -> Sources | None:
    """Each block of Go that starts with its package is a file of the provider."""
    files = {f"{number}.go": code.encode() for number, code in enumerate(_GO_FILE.findall(example))}
    source = Source(MemoryTree(files), None)
    return (lambda name: source.resource(Subject(name), prefixes_of(name, ()))) if files else None


def _reason(rule: Rule, text: str, catalog: Catalog) -> str:
    """The condition that decided, as `explain --why` words it."""
    outcomes = [
        one
        for error in why(text, catalog, sources=_sources_in(text), rule=rule.id).errors
        for one in error.verdicts
        if one.rule == rule.id
    ]
    deciding = [one for one in outcomes if one.chosen] or outcomes
    return f"{rule.id}: {' / '.join(dict.fromkeys(one.reason for one in deciding))}"
