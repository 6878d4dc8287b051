"""`tf-triage doctor`."""

import asyncio

import typer

_COLOURS = {"ok": "green", "warn": "yellow", "FAIL": "red"}


def doctor() -> None:
    """Check the key, permissions, events, webhook address and database, and say how to mend each."""
    from bot.service.setup.checkup import check_everything

    checks = asyncio.run(check_everything())
    for check in checks:
        typer.echo(
            f"{typer.style(f'{check.verdict:<5}', fg=_COLOURS[check.verdict])} {check.subject:<14} {check.found}"
        )
        if check.remedy:
            typer.echo(f"{'':<20} To mend: {check.remedy}")
    if any(check.verdict == "FAIL" for check in checks):
        raise typer.Exit(1)
