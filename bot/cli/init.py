"""`tf-triage init`"""

import json
import re
import sys
from importlib.metadata import distributions
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.checkout import Checkout, github_repository
from bot.cli.inputs import InputError, working_repository

WORKFLOWS = Path(__file__).with_name("workflows")
PLACEHOLDER = "OWNER/tf-triage@COMMIT"

_OWN_ROOT = Path(__file__).resolve().parents[2]
_NEXT_STEPS = """
The new files run {action}.
GitHub must have that commit, and a public provider needs it in a public repository.
Push the files to the default branch. Then run "tf-triage schedule" once, under Actions."""


def _repository(text: str) -> str:
    name = github_repository(text) or text
    if not re.fullmatch(r"[\w-]+/[\w.-]+", name, re.ASCII):
        raise typer.BadParameter("give it as OWNER/REPO")
    return name


def _commit(text: str) -> str:
    if not re.fullmatch("[0-9a-fA-F]{40}", text):
        raise typer.BadParameter("give all 40 characters of the hash, as `git rev-parse HEAD` prints it")
    return text.lower()


def init(
    repository: Annotated[
        str | None,
        typer.Option("--action-repo", metavar="OWNER/REPO", parser=_repository, help="Where tf-triage is on GitHub."),
    ] = None,
    commit: Annotated[
        str | None, typer.Option("--action-commit", metavar="HASH", parser=_commit, help="Which commit of it to run.")
    ] = None,
) -> None:
    """Write the GitHub Action's workflows into this provider's checkout. Overwrites nothing."""
    root = working_repository()
    if not (root / "go.mod").is_file():
        raise InputError(f"{root.resolve()} has no go.mod; run this in your provider's checkout")
    missing = []
    for workflow in sorted(WORKFLOWS.glob("*.yml")):
        target = root / ".github/workflows" / workflow.name
        if target.exists():
            print(f"Kept {target}, which is already there.")
        else:
            missing.append((workflow, target))
    if not missing:
        return
    action = _action(repository, commit)
    for workflow, target in missing:
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("x") as file:
                file.write(workflow.read_text().replace(PLACEHOLDER, action))
        except OSError as error:
            raise InputError(f"cannot write {target}: {error.strerror}") from None
        print(f"Wrote {target}")
    print(_NEXT_STEPS.format(action=action))


def _action(repository: str | None, commit: str | None) -> str:
    own_repository, own_commit = _own_origin()
    repository, commit = repository or own_repository, commit or own_commit
    options = {"--action-repo OWNER/REPO": repository, "--action-commit HASH": commit}
    if (needed := [option for option, value in options.items() if not value]) and not sys.stdin.isatty():
        raise InputError(f"cannot tell where this copy of tf-triage is on GitHub; give {' and '.join(needed)}")
    repository = repository or typer.prompt("The GitHub repository of tf-triage (OWNER/REPO)", value_proc=_repository)
    commit = commit or typer.prompt("The full hash of its commit to run", value_proc=_commit)
    return f"{repository}@{commit}"


def _own_origin() -> tuple[str | None, str | None]:
    """The repository and the commit of the code that is running, as far as it can tell."""
    if (_OWN_ROOT / ".git").exists():
        clone = Checkout(_OWN_ROOT)
        return clone.remote("origin", "upstream"), clone.commit  # a fork has commits that its upstream lacks
    for installed in distributions(name="tf-triage", path=[str(_OWN_ROOT)]):
        match json.loads(installed.read_text("direct_url.json") or "{}"):
            case {"url": url, "vcs_info": {"vcs": "git", "commit_id": commit}}:
                return github_repository(url), commit
    return None, None
