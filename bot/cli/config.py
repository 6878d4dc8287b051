"""`tf-triage config`"""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.inputs import read_settings_text
from bot.diagnosis.examples import check_examples
from bot.diagnosis.rules.documents import DocumentError, lost_text
from bot.triage.config import CONFIG_PATH, Config, parse_config

app = typer.Typer(help="Check a repository's settings file.", no_args_is_help=True)


@app.command()
def check(path: Annotated[Path, typer.Argument()] = Path(CONFIG_PATH)) -> None:
    """Validate the file, and run the examples of its own rules. Exit 1 if it is broken."""
    try:
        text = read_settings_text(path)
        config = parse_config(text, str(path))
        problems = [str(error) for error in lost_text(text, str(path))]
        problems += (f"{path}: {one}" for one in (*config.unknown_ids(), *check_examples(config.rules, config.catalog)))
    except DocumentError as error:
        problems = [str(error)]
    if problems:
        print(*problems, sep="\n", file=sys.stderr)
        raise typer.Exit(1)
    print(f"{path} is valid. Mode: {config.mode}. Own rules: {len(config.rules)}.")


@app.command()
def schema() -> None:
    """Print the file's JSON Schema."""
    print(json.dumps(Config.model_json_schema(), indent=2))
