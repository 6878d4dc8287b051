"""`tf-triage replay`"""

import asyncio
import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from bot.cli.histories import decisions_in_file, names_repository
from bot.cli.inputs import ConfigOption, SourceOption, load_config, load_source
from bot.cli.model import reader_for
from bot.cli.terminal import print_comment
from bot.pipeline.deciding import Pipeline
from bot.pipeline.ports import ProviderFiles
from bot.pipeline.replay import replay_repository
from bot.second_reader.reader import SecondReader
from bot.triage.clusters import clusters_of
from bot.triage.config import Config
from bot.triage.decide import Decision
from bot.triage.history import Entry
from bot.triage.output import decision_json

CLUSTERS_SHOWN = 20


def replay(
    context: typer.Context,
    target: Annotated[str, typer.Argument(metavar="FILE | OWNER/REPO")],
    output: Annotated[Literal["text", "json"], typer.Option("--format", case_sensitive=False)] = "text",
    comments: Annotated[bool, typer.Option("--comments", help="Print each comment in full.")] = False,
    config_path: ConfigOption = None,
    source: SourceOption = None,
) -> None:
    """Show what the bot would have done to each issue, oldest first. Writes nothing to GitHub."""
    files, reader = load_source(source), reader_for(context)
    results: Iterable[tuple[str, Decision]]
    if names_repository(target):
        results = asyncio.run(
            _from_repository(target, load_config(config_path) if config_path else None, files, reader, output)
        )
    else:
        config = _to_show(load_config(config_path, source), output)
        results = decisions_in_file(
            target, Pipeline("", config, files=files, reader=reader, notes_unknown_errors=False)
        )
    if output == "json":
        for result in results:
            print(json.dumps(decision_json(*result)))
    else:
        _print_text(results, in_full=comments)


def _to_show(config: Config, output: str) -> Config:
    """Whoever keeps the bot in a dry run reads a replay to learn what it would say."""
    if output == "json" or config.mode != "dry-run":
        return config
    print("The mode is dry-run, so the bot writes nothing. In comment mode it would do this:\n")
    return config.model_copy(update={"mode": "comment"})


async def _from_repository(
    name: str, config: Config | None, files: ProviderFiles | None, reader: SecondReader | None, output: str
) -> list[tuple[str, Decision]]:
    from bot.cli.remote import all_issues, open_repository, repository_pipeline

    async with open_repository(name) as (api, identity), repository_pipeline(api, config, files, identity) as pipeline:
        shown = replace(pipeline, config=_to_show(pipeline.config, output), reader=reader)
        return [(name, decision) async for decision in replay_repository(shown, all_issues(api))]


def _print_text(results: Iterable[tuple[str, Decision]], *, in_full: bool) -> None:
    console = Console(highlight=False)
    entries: defaultdict[str, list[Entry]] = defaultdict(list)
    commented = 0
    for repository, decision in results:
        entries[repository].append(decision.entry)
        commented += decision.comment is not None
        if decision.case.diagnosis.findings and (decision.comment or decision.labels):
            console.print(_lines(repository, decision))
            if in_full and decision.comment:
                print_comment(console, decision.comment)
            console.print()
    for repository, found in entries.items():
        if (table := _cluster_table(repository, found)).row_count:
            console.print(table, "")
    every = [entry for found in entries.values() for entry in found]
    console.print(
        f"Issues: {len(every)}. Comments: {commented}. Duplicates: {sum(bool(e.duplicates) for e in every)}. "
        f"Possible regressions: {sum(bool(e.regresses) for e in every)}."
    )


def _lines(repository: str, decision: Decision) -> Text:
    lead, entry = decision.case.diagnosis.findings[0], decision.entry
    place = " ".join(filter(None, (lead.resource_type, *lead.attributes[:1])))
    related = ", ".join(f"#{match.entry.number}" for match in decision.verdict.related)
    notes = (
        f"rule {lead.rule} ({lead.confidence})",
        decision.labels and f"labels: {', '.join(decision.labels)}",
        entry.duplicates and f"duplicate of #{entry.duplicates}",
        entry.regresses and f"possible regression of #{entry.regresses}",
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
        attribute = f"inside {lead.attribute}" if lead.is_inside else lead.attribute
        place = " ".join(filter(None, (lead.resource_type, attribute))) or lead.signature
        table.add_row(str(len(cluster.entries)), f"#{cluster.entries[0].number}", place, lead.cause)
    return table
