"""The `tf-triage` command. The commands that need the server's libraries import them when run, to start quickly."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer

from bot.cli import config, jobs, rules
from bot.cli.doctor import doctor
from bot.cli.explain import explain
from bot.cli.inputs import InputError
from bot.cli.replay import replay
from bot.cli.serve import serve
from bot.cli.summary import summary
from bot.diagnosis.documents import DocumentError

app = typer.Typer(
    help="Diagnoses Terraform provider inconsistency errors in GitHub issues.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (serve, explain, replay, summary, doctor):
    app.command()(command)
app.add_typer(rules.app, name="rules")
app.add_typer(config.app, name="config")
app.add_typer(jobs.app, name="jobs")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"tf-triage {version('tf-triage')}")
        raise typer.Exit


@app.callback()
def options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    try:
        app()
    except (InputError, DocumentError) as error:
        print(f"tf-triage: {error}", file=sys.stderr)
        sys.exit(2)
