"""`tf-triage jobs`"""

from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.inputs import InputError

if TYPE_CHECKING:
    from bot.service.jobs.queue import Queue

app = typer.Typer(help="List and retry the jobs that failed for good.", no_args_is_help=True)


def _queue() -> "Queue":
    from sqlalchemy.exc import DBAPIError

    from bot.service.jobs.queue import Queue
    from bot.settings import SettingsError, load_settings
    from bot.store.database import DatabaseError, connect, ping

    try:
        engine = connect(load_settings().database_url)
        ping(engine)
    except (SettingsError, DatabaseError) as error:
        raise InputError(str(error)) from None
    except (DBAPIError, OSError):
        raise InputError("DATABASE_URL leads to no database that the server has used") from None
    return Queue(engine)


@app.command("list")
def list_failed() -> None:
    """One line for each: its id, when it failed, what it was about and why."""
    failed = _queue().failed()
    for one in failed:
        job = one.job
        about = f"{job.repository or f'repository {job.repository_id}'}" + (f"#{job.number}" if job.number else "")
        print(job.workflow_id, f"{one.failed_at:%Y-%m-%dT%H:%M:%SZ}", job.kind, about, one.reason, sep="  ")
    if not failed:
        print("No job has failed.")


@app.command()
def retry(
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Retry every failed job.")] = False,
) -> None:
    """Queue failed jobs again. A running server picks them up."""
    if bool(ids) == everything:
        raise InputError("give the ids from `tf-triage jobs list`, or --all")
    queue = _queue()
    failed = {one.job.workflow_id: one.job for one in queue.failed()}
    if unknown := [id for id in ids or () if id not in failed]:
        raise InputError(f"no failed job has the id {unknown[0]}")
    chosen = dict.fromkeys(ids or failed)
    for id in chosen:
        queue.retry(failed[id])
    print(f"Queued again: {len(chosen)}.")
