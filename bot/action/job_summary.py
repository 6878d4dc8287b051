"""The Markdown that GitHub shows on a run's page."""

from pathlib import Path

from bot.action.events import ActionError

MAX_BYTES = 1 << 20  # GitHub drops a step's summary that is any larger
_CUT = b"\n\nThe rest does not fit in a job summary.\n"


def add_to_job_summary(path: str | None, markdown: str, name: str) -> None:
    """Never to the log, where the runner would obey a command in it."""
    if not path:
        print(f"{name} is not written, since GITHUB_STEP_SUMMARY is not set.")
        return
    content = f"{markdown}\n".encode(errors="replace")
    if len(content) > MAX_BYTES:
        content = content[: MAX_BYTES - len(_CUT)].rpartition(b"\n")[0] + _CUT
    try:
        with Path(path).open("ab") as file:
            file.write(content)
    except OSError as error:
        raise ActionError(f"cannot write GITHUB_STEP_SUMMARY: {error.strerror}") from None
    print(f"{name} is in the job summary.")
