"""The `--model` option, which goes before the command."""

import math
import sys

import typer

from bot.cli.inputs import InputError
from bot.second_reader.reader import SecondReader


def reader_for(context: typer.Context) -> SecondReader | None:
    if not (context.parent and context.parent.params["model"]):
        return None
    from bot.settings import SettingsError, load_settings

    try:
        model = load_settings().language_model
    except SettingsError as error:
        raise InputError(str(error)) from None
    if model is None:
        raise InputError("--model needs MODEL_URL and MODEL_NAME")
    return SecondReader(model, math.inf, _tell_outcome)


def _tell_outcome(outcome: str) -> None:
    if outcome != "answered":
        print(f"tf-triage: the model gave no answer ({outcome}), so the rules decide alone", file=sys.stderr)
