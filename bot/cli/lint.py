"""`tf-triage lint`"""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn

from bot.cli.checkout import Checkout
from bot.cli.inputs import ConfigOption, InputError, load_config
from bot.lint.formats import as_json, as_sarif, as_text
from bot.lint.generators import at_generators
from bot.lint.run import Outcome, lint_provider
from bot.lint.wording import Remark, tally
from bot.lint.workflow import as_annotations
from bot.provider.files.tree import Tree
from bot.provider.patches.combining import combined


def lint(
    directory: Annotated[Path, typer.Argument(metavar="[DIR]", help="The provider's root.")] = Path(),
    base: Annotated[
        str | None, typer.Option(metavar="REF", help="Only what is new since this commit, and unsafe changes.")
    ] = None,
    resource: Annotated[str | None, typer.Option(metavar="TYPE", help="Only this resource type.")] = None,
    output: Annotated[
        Literal["text", "json", "patch", "sarif", "github"], typer.Option("--format", case_sensitive=False)
    ] = "text",
    config_path: ConfigOption = None,
) -> None:
    """Find flaws in a provider's source. Exit 1 if there are any."""
    if not directory.is_dir():
        raise InputError(f"{directory} is not a directory")
    checkout, disabled = Checkout(directory), load_config(config_path, directory).lint.disabled_checks
    if not any(path.endswith(".go") for path in checkout.tree.paths):
        raise InputError(f"{directory} holds no Go source")
    earlier = None if base is None else checkout.tree_at(base)
    if base is not None and earlier is None:
        raise InputError(f"--base: {directory} is not the root of a git repository that has the commit {base}")

    columns = SpinnerColumn(), TextColumn("{task.completed} resources read")
    # Without a thread that redraws, since the workers are forked.
    with Progress(
        *columns, console=Console(stderr=True), auto_refresh=False, transient=True, disable=not sys.stderr.isatty()
    ) as progress:
        task = progress.add_task("", total=None)
        outcome = lint_provider(
            checkout.tree,
            checkout.repository,
            disabled,
            base=earlier,
            only=resource,
            on_progress=lambda: progress.update(task, advance=1, refresh=True),
        )
    if not outcome.checked and (resource or not earlier):
        raise InputError(f"found no resource {f'{resource} ' if resource else ''}that can be read in {directory}")

    if output == "patch":
        _print_patch(checkout.tree, outcome)
    else:
        folded = at_generators(outcome.flaws, lambda path: (directory / path).is_file())
        remarks = [Remark(flaw) for flaw in outcome.flaws] if resource else [Remark(*one) for one in folded]
        print({"text": as_text, "json": as_json, "sarif": as_sarif, "github": as_annotations}[output](outcome, remarks))
    raise typer.Exit(1 if outcome.flaws else 0)


def _print_patch(tree: Tree, outcome: Outcome) -> None:
    patches = [flaw.patch for flaw in outcome.flaws if flaw.patch]
    diff, left_out = combined(tree, patches)
    sys.stdout.buffer.write(diff.encode())  # with the line endings of the files that it is for
    print(tally(outcome), f"Flaws with a patch: {len(patches)}.", file=sys.stderr)
    if left_out:
        print(f"Left out, since they overlap others: {left_out}. Apply this diff, and run again.", file=sys.stderr)
