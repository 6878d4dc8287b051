"""Linting a pull request. Its code is only read, and nothing is written to GitHub."""

from functools import partial

from bot.action.events import ActionError, RunContext
from bot.action.job_summary import add_to_job_summary
from bot.github.repository import RepositoryApi
from bot.github.retrying import with_retries
from bot.lint.generators import at_generators
from bot.lint.run import lint_provider
from bot.lint.wording import Remark
from bot.lint.workflow import as_annotations, as_job_summary
from bot.provider.files.packed import PackedTree
from bot.triage.config import Config


async def lint_pull_request(context: RunContext, api: RepositoryApi, config: Config) -> None:
    target, head = context.pull_request_commits()
    # What the target branch has gained since would look as if the pull request undid it.
    start = await with_retries(partial(api.merge_base, target, head))
    base, tree = [PackedTree(await with_retries(partial(api.archive, commit))) for commit in (start, head)]
    outcome = lint_provider(tree, context.repository, config.lint.disabled_checks, base=base)
    remarks = [Remark(*one) for one in at_generators(outcome.flaws, tree.paths.__contains__)]
    print(as_annotations(outcome, remarks, "error" if context.fails_on_flaws else "warning"))
    add_to_job_summary(context.job_summary, as_job_summary(outcome, remarks), "The list of flaws")
    if outcome.flaws and context.fails_on_flaws:
        raise ActionError("the pull request brings flaws, and `fail-on-flaws` is set")
