"""The report on a failed run of `go test`: each cause once, with the resources and tests that show it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from bot.diagnosis.finding import UNDETERMINED, Diagnosis, Finding
from bot.provider.knowledge import ProviderKnowledge
from bot.triage.markup import code, render
from bot.triage.places import places_of

# With these, the longest report stays under the 1 MiB that GitHub takes as a job summary.
_MAX_FINDINGS = 100
_LONGEST_LIST = 6000  # bytes of tests' names


@dataclass(frozen=True, slots=True)
class _Cause:
    findings: list[Finding]
    test_count: int


def is_test_run(diagnosis: Diagnosis) -> bool:
    """Whether the report says more than a comment would. For a single failure, it does not."""
    return len(_failed_tests(diagnosis)) > 1


def render_run_report(diagnosis: Diagnosis, knowledge: ProviderKnowledge | None = None) -> str:
    """Markdown. The cause that fails the most tests comes first."""
    firm = [finding for finding in diagnosis.findings if finding.confidence != "low"]
    by_cause: dict[str, list[Finding]] = defaultdict(list)
    for finding in firm[:_MAX_FINDINGS]:
        by_cause[finding.cause].append(finding)
    causes = [_Cause(same, len({test for one in same for test in one.tests})) for same in by_cause.values()]
    causes.sort(key=lambda cause: (cause.findings[0].cause == UNDETERMINED, -cause.test_count))
    return render(
        "run_report.md.j2",
        diagnosis=diagnosis,
        failed_count=len(_failed_tests(diagnosis)),
        causes=causes,
        cause_count=len({finding.cause for finding in firm} - {UNDETERMINED}),
        unshown=len(firm[_MAX_FINDINGS:]),
        others=_names(diagnosis.other_failures),
        tests_of=lambda finding: _names(finding.tests),
        places_of=lambda finding: places_of(finding, knowledge) if knowledge else [],
    )


def _failed_tests(diagnosis: Diagnosis) -> set[str]:
    """A log may end before a test's result, and after its error."""
    shown = (test for finding in diagnosis.findings if finding.confidence != "low" for test in finding.tests)
    return {*diagnosis.failed_tests, *shown}


def _names(tests: Sequence[str]) -> str:
    shown = sum(size <= _LONGEST_LIST for size in accumulate(len(test.encode(errors="replace")) + 4 for test in tests))
    more = f" and {len(tests) - shown} more" if shown < len(tests) else ""
    return ", ".join(map(code, tests[:shown])) + more
