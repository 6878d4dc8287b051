"""The `tf-triage` command. It imports only the command that was named, so that each starts quickly."""

import gc
import sys
from collections.abc import Iterable
from concurrent.futures import BrokenExecutor
from importlib import import_module
from typing import Annotated

import typer

# Each is a module here, with a function of its own name, or with an `app` of subcommands.
COMMANDS = (
    "explain",
    "lint",
    "init",
    "serve",
    "replay",
    "summary",
    "backlog",
    "action",
    "doctor",
    "rules",
    "config",
    "jobs",
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"tf-triage {version('tf-triage')}")
        raise typer.Exit


def _options(
    context: typer.Context,
    model: Annotated[bool, typer.Option("--model", help="Let the model at MODEL_URL choose among the rules.")] = False,
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Diagnoses Terraform provider inconsistency errors in GitHub issues."""
    if model and context.invoked_subcommand not in ("explain", "replay"):
        from bot.cli.inputs import InputError

        raise InputError("--model works only with explain and replay")


def _app(commands: Iterable[str]) -> typer.Typer:
    app = typer.Typer(callback=_options, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    for name in commands:
        module = import_module(f"bot.cli.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command()(getattr(module, name))
    return app


def main() -> None:
    gc.disable()  # imports make many objects, and next to no garbage
    from bot.cli.inputs import InputError
    from bot.diagnosis.rules.documents import DocumentError

    app = _app([name for name in sys.argv[1:3] if name in COMMANDS][:1] or COMMANDS)
    gc.freeze()  # or each full collection, and the one at exit, would walk all the libraries
    gc.enable()
    try:
        app(prog_name="tf-triage")
    except (InputError, DocumentError, BrokenExecutor) as error:
        reason = "a worker was killed, perhaps for lack of memory" if isinstance(error, BrokenExecutor) else error
        print(f"tf-triage: {reason}", file=sys.stderr)
        sys.exit(2)
