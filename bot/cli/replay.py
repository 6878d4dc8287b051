"""`tf-triage replay`"""

import asyncio
import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bot.cli.histories import Cases, cases_in_file, cases_in_repository, names_repository
from bot.cli.inputs import ConfigOption, SourceOption, load_config, load_source
from bot.cli.terminal import print_comment
from bot.triage.case import Case
from bot.triage.clusters import clusters_of
from bot.triage.decide import Decision
from bot.triage.history import Entry
from bot.triage.output import decision_json
from bot.triage.replay import Lookup
from bot.triage.replay import replay as replay_cases

CLUSTERS_SHOWN = 20


def replay(
    target: Annotated[str, typer.Argument(metavar="FILE | OWNER/REPO")],
    output: Annotated[Literal["text", "json"], typer.Option("--format", case_sensitive=False)] = "text",
    comments: Annotated[bool, typer.Option("--comments", help="Print each comment in full.")] = False,
    config_path: ConfigOption = None,
    source: SourceOption = None,
) -> None:
    """Show what the bot would have done to each issue, oldest first. Writes nothing to GitHub."""
    lookup = load_source(source)
    if names_repository(target):
        cases = asyncio.run(_fetch(target, config_path, lookup))
    else:
        cases = cases_in_file(target, load_config(config_path), lookup)
    if output == "json":
        for result in replay_cases(cases):
            print(json.dumps(decision_json(*result)))
    else:
        _print_text(replay_cases(_out_of_dry_run(cases)), in_full=comments)


def _out_of_dry_run(cases: Cases) -> Cases:
    """Whoever keeps the bot in a dry run reads a replay to learn what it would say."""
    if not cases or cases[0][1].config.mode != "dry-run":
        return cases
    print("The mode is dry-run, so the bot writes nothing. In comment mode it would do this:\n")
    config = cases[0][1].config.model_copy(update={"mode": "comment"})
    return [(repository, replace(case, config=config)) for repository, case in cases]


async def _fetch(name: str, config_path: Path | None, lookup: Lookup | None) -> Cases:
    from bot.cli.remote import open_repository

    async with open_repository(name) as (api, _):
        return await cases_in_repository(api, config_path, lookup)


def _print_text(results: Iterable[tuple[str, Case, Decision]], *, in_full: bool) -> None:
    console = Console(highlight=False)
    entries: defaultdict[str, list[Entry]] = defaultdict(list)
    commented = 0
    for repository, case, decision in results:
        entries[repository].append(decision.entry)
        commented += decision.comment is not None
        if decision.comment or decision.labels:
            console.print(_lines(repository, case, decision))
            if in_full and decision.comment:
                print_comment(console, decision.comment)
            console.print()
    for repository, found in entries.items():
        if (table := _cluster_table(repository, found)).row_count:
            console.print(table, "")
    every = [entry for found in entries.values() for entry in found]
    console.print(
        f"Issues: {len(every)}. Comments: {commented}. Duplicates: {sum(bool(e.duplicate_of) for e in every)}. "
        f"Possible regressions: {sum(bool(e.regression_of) for e in every)}."
    )


def _lines(repository: str, case: Case, decision: Decision) -> Text:
    lead, entry = case.diagnosis.findings[0], decision.entry
    place = " ".join(filter(None, (lead.resource_type, *lead.attributes[:1])))
    related = ", ".join(f"#{match.entry.number}" for match in decision.verdict.related)
    notes = (
        f"rule {lead.rule} ({lead.confidence})",
        decision.labels and f"labels: {', '.join(decision.labels)}",
        entry.duplicate_of and f"duplicate of #{entry.duplicate_of}",
        entry.regression_of and f"possible regression of #{entry.regression_of}",
        related and f"related: {related}",
    )
    return Text.assemble(
        (f"{repository}#{entry.number}", "bold"),
        (f"  {place}" if place else "", "cyan"),
        f"\n  {lead.advice.headline}\n  ",
        ("; ".join(str(note) for note in notes if note), "dim"),
    )


def _cluster_table(repository: str, entries: list[Entry]) -> Table:
    table = Table(
        "Reports", "First", "Where", "Cause", title=f"Clusters in {repository}", title_justify="left", box=None
    )
    table.columns[2].overflow = "fold"
    for cluster in clusters_of(entries)[:CLUSTERS_SHOWN]:
        lead = cluster.lead
        place = " ".join(filter(None, (lead.resource_type, lead.attribute))) or lead.signature
        table.add_row(str(len(cluster.entries)), f"#{cluster.entries[0].number}", place, lead.cause)
    return table
