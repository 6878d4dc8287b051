"""`tf-triage rules`"""

import sys
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from rich.console import Console
from rich.markdown import Markdown

from bot.cli.inputs import ConfigOption, load_config
from bot.diagnosis.examples import check_complete, check_examples
from bot.diagnosis.rules.catalog import BUILTIN_RULES, Catalog, builtin_catalog, load_rules, rule_files
from bot.diagnosis.rules.documents import lost_text, read_document
from bot.diagnosis.rules.reference import describe_rule, fact_reference, rule_reference, rule_schema
from bot.terraform.families import FAMILIES

app = typer.Typer(help="Browse the rule catalog, and check rules.", no_args_is_help=True)

CheckoutOption = Annotated[
    Path | None,
    typer.Option(
        "--source", metavar="DIR", exists=True, file_okay=False, help="A checkout whose own rules to include."
    ),
]


@app.command("list")
def list_rules(config_path: ConfigOption = None, source: CheckoutOption = None) -> None:
    """Each signature's rules, with cause and confidence, in the order in which they are tried."""
    config = load_config(config_path, source)
    catalog, own = config.catalog, {rule.id for rule in config.rules}
    id_width = max(map(len, catalog.rules))
    cause_width = max(len(rule.cause) for rule in catalog.rules.values())
    for signature in filter(catalog.candidates, FAMILIES):
        print(signature)
        for rule in catalog.candidates(signature):
            confidence = f"{rule.confidence} or high" if rule.high_when else rule.confidence
            print(f"  {rule.id:{id_width}}  {rule.cause:{cause_width}}  {confidence}{_standing(rule.id, own, catalog)}")


@app.command()
def show(
    id: Annotated[str, typer.Argument(metavar="ID")], config_path: ConfigOption = None, source: CheckoutOption = None
) -> None:
    """One rule's conditions and advice."""
    config = load_config(config_path, source)
    rules = config.catalog.rules
    if not (rule := rules.get(id.lower())):
        of_cause = [rule.id for rule in rules.values() if rule.cause == id.lower()]
        nearest = of_cause or get_close_matches(id.lower(), rules, n=3, cutoff=0)
        _refuse(f"no rule has the id {id}; the nearest are {', '.join(nearest)}")
    standing = _standing(rule.id, {own.id for own in config.rules}, config.catalog)
    local = (f"**Local advice:** {advice.text}" for advice in config.advice if advice.rule == rule.id)
    text = "\n\n".join([describe_rule(rule).replace("\n", f"{standing}\n", 1), *local])
    console = Console()
    console.print(Markdown(text, hyperlinks=False), width=min(console.width, 100))


@app.command()
def check(path: Annotated[Path, typer.Argument(show_default="the built-in rules")] = BUILTIN_RULES) -> None:
    """Validate a rule file or a directory of them, and run their examples. Exit 1 if any fails."""
    if not path.exists():
        _refuse(f"{path} does not exist")
    rules, errors = load_rules(path)
    if not rules and not errors:
        _refuse(f"{path} holds no .yml or .yaml file")
    if not errors:
        errors = [lost for file in rule_files(path) for lost in lost_text(read_document(file), str(file))]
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


def _standing(id: str, own: set[str], catalog: Catalog) -> str:
    return " (disabled)" if id in catalog.disabled else " (this repository's own)" if id in own else ""


def _refuse(reason: str) -> NoReturn:
    print(f"tf-triage: {reason}", file=sys.stderr)
    raise typer.Exit(2)
