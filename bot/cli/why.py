"""The output of `explain --why`."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from bot.diagnosis.why import Reasoning


def print_why(console: Console, result: Reasoning) -> None:
    if not result.errors:
        console.print("No error, plan or panic was recognised, so no rule was tried.")
    for error in result.errors:
        console.rule(Text(error.place), align="left")
        facts = Table("Fact", "Value", box=None, pad_edge=False)
        for name, value in error.facts.items():
            facts.add_row(name, Text(value))
        rules = Table("Rule", "Priority", "Verdict", box=None, pad_edge=False)
        rules.columns[0].no_wrap, rules.columns[2].overflow = True, "fold"
        for verdict in error.verdicts:
            style = "bold green" if verdict.chosen else None
            rules.add_row(verdict.rule, str(verdict.priority), Text(verdict.reason), style=style)
        console.print(facts, "", rules, "")
    if result.omitted:
        console.print(f"{result.omitted} more errors are not shown.")
