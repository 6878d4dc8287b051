"""`tf-triage rules`"""

import sys
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from rich.console import Console
from rich.markdown import Markdown

from bot.diagnosis.catalog import BUILTIN_RULES, Catalog, builtin_catalog, load_rules
from bot.diagnosis.examples import check_complete, check_examples
from bot.diagnosis.reference import describe_rule, fact_reference, rule_reference, rule_schema
from bot.terraform.families import FAMILIES

app = typer.Typer(help="Browse the rule catalog, and check rules.", no_args_is_help=True)


@app.command("list")
def list_rules() -> None:
    """Each signature's rules, with cause and confidence, in the order in which they are tried."""
    catalog = builtin_catalog()
    id_width = max(map(len, catalog.rules))
    cause_width = max(len(rule.cause) for rule in catalog.rules.values())
    for signature in FAMILIES:
        print(signature)
        for rule in catalog.candidates(signature):
            confidence = f"{rule.confidence} or high" if rule.high_when else rule.confidence
            print(f"  {rule.id:{id_width}}  {rule.cause:{cause_width}}  {confidence}")


@app.command()
def show(id: Annotated[str, typer.Argument(metavar="ID")]) -> None:
    """One rule's conditions and advice."""
    rules = builtin_catalog().rules
    if not (rule := rules.get(id.lower())):
        of_cause = [rule.id for rule in rules.values() if rule.cause == id.lower()]
        nearest = of_cause or get_close_matches(id.lower(), rules, n=3, cutoff=0)
        _refuse(f"no rule has the id {id}; the nearest are {', '.join(nearest)}")
    console = Console()
    console.print(Markdown(describe_rule(rule), hyperlinks=False), width=min(console.width, 100))


@app.command()
def check(path: Annotated[Path, typer.Argument(show_default="the built-in rules")] = BUILTIN_RULES) -> None:
    """Validate a rule file or a directory of them, and run their examples. Exit 1 if any fails."""
    if not path.exists():
        _refuse(f"{path} does not exist")
    rules, errors = load_rules(path)
    if not rules and not errors:
        _refuse(f"{path} holds no .yml or .yaml file")
    problems = list(map(str, errors))
    if path.resolve().is_relative_to(BUILTIN_RULES):
        problems += (problem for rule in rules for problem in check_complete(rule))
    # Not builtin_catalog(): one broken built-in rule must not hide the other problems.
    problems += check_examples(rules, Catalog(load_rules(BUILTIN_RULES)[0]))
    if problems:
        print(*problems, sep="\n", file=sys.stderr)
        raise typer.Exit(1)
    examples = sum(len(rule.examples.match) + len(rule.examples.no_match) for rule in rules)
    print(f"No problems. Rules: {len(rules)}. Examples: {examples}.")


@app.command()
def reference() -> None:
    """Print the rule reference, as Markdown."""
    print(rule_reference(builtin_catalog()), end="")


@app.command()
def facts() -> None:
    """Print the facts and placeholders that a rule can use, as Markdown."""
    print(fact_reference(), end="")


@app.command()
def schema() -> None:
    """Print the JSON Schema of a rule file."""
    print(rule_schema(), end="")


def _refuse(reason: str) -> NoReturn:
    print(f"tf-triage: {reason}", file=sys.stderr)
    raise typer.Exit(2)
