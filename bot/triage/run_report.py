"""The report on a failed run of `go test`: a table of causes, then each with its tests and its advice."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from bot.diagnosis.finding import UNDETERMINED, Diagnosis, Finding
from bot.provider.knowledge import ProviderKnowledge
from bot.terraform.go_failures import OTHER, Failure
from bot.triage.markup import code, render
from bot.triage.places import places_of

_SAME_MESSAGE = "same message"
# With these, the longest report stays under the 1 MiB that GitHub takes as a job summary.
_MAX_FINDINGS = 100
_MAX_GROUPS = 30  # of one message; smaller ones are listed with the rest of their kind
_LONGEST_LIST = 4000  # bytes of tests' names


@dataclass(frozen=True, slots=True)
class _Group:
    """One row of the table: a cause with its findings, or a kind of failure that no rule knows."""

    name: str
    failures: Sequence[Failure]
    findings: Sequence[Finding] = ()
    is_mixed: bool = False  # the failures have only their kind in common


def is_test_run(diagnosis: Diagnosis) -> bool:
    """Whether the report says more than a comment would. For a single failed test, it does not."""
    failures = _failures(diagnosis)
    return len(failures) > 1 or (not diagnosis.findings and any(not failure.test for failure in failures))


def render_run_report(diagnosis: Diagnosis, knowledge: ProviderKnowledge | None = None) -> str:
    """Markdown."""
    failures, groups = _failures(diagnosis), _groups(diagnosis)
    namesakes = Counter(failure.test for failure in failures)
    firm = _firm(diagnosis)
    shown = set(map(id, firm[:_MAX_FINDINGS]))
    return render(
        "run_report.md.j2",
        diagnosis=diagnosis,
        total=_count(failures, "failed "),
        groups=groups,
        cause_count=len({finding.cause for finding in firm} - {UNDETERMINED}),
        count=_count,
        shown_of=lambda group: [finding for finding in group.findings if id(finding) in shown],
        names=lambda listed: _listed([_name(one, is_shared=namesakes[one.test] > 1) for one in listed]),
        places_of=lambda finding: places_of(finding, knowledge) if knowledge else [],
    )


def groups_json(diagnosis: Diagnosis) -> list[dict[str, Any]]:
    return [
        {
            "cause": group.name if group.findings else None,
            "kind": None if group.findings else group.name,
            "mixed": group.is_mixed,
            "failures": [{"test": one.test or None, "package": one.package or None} for one in group.failures],
        }
        for group in _groups(diagnosis)
    ]


def _failures(diagnosis: Diagnosis) -> set[Failure]:
    """A log may end before a test's result, and after its error."""
    return {*diagnosis.failures, *diagnosis.explained}


def _firm(diagnosis: Diagnosis) -> list[Finding]:
    return [finding for finding in diagnosis.findings if finding.is_firm]


def _groups(diagnosis: Diagnosis) -> list[_Group]:
    """The largest first, and last those that are not known to be one cause."""
    by_cause: dict[str, list[Finding]] = defaultdict(list)
    for finding in _firm(diagnosis):
        by_cause[finding.cause].append(finding)
    groups = [
        _Group(cause, sorted({one for finding in same for one in finding.failures}), same)
        for cause, same in by_cause.items()
    ]
    groups += _by_message(diagnosis.unexplained)
    return sorted(groups, key=lambda one: (one.is_mixed or one.name in (UNDETERMINED, OTHER), -len(one.failures)))


def _by_message(failures: Iterable[Failure]) -> list[_Group]:
    alike: dict[tuple[str, str | Failure], list[Failure]] = defaultdict(list)
    for failure in failures:
        alike[failure.kind, failure.message_key or failure].append(failure)
    groups: list[_Group] = []
    rest: dict[str, list[list[Failure]]] = defaultdict(list)
    for (kind, _), same in sorted(alike.items(), key=lambda item: -len(item[1])):
        if len(same) > 1 and len(groups) < _MAX_GROUPS:
            groups.append(_Group(_SAME_MESSAGE if kind == OTHER else kind, same))
        else:
            rest[kind].append(same)
    for kind, several in rest.items():
        groups.append(_Group(kind, sorted(one for same in several for one in same), is_mixed=len(several) > 1))
    return groups


def _count(failures: Collection[Failure], adjective: str = "") -> str:
    tests = sum(bool(failure.test) for failure in failures)
    counts = {"test": tests, "package": len(failures) - tests}
    return " and ".join(f"{count} {adjective}{noun}{'s' * (count > 1)}" for noun, count in counts.items() if count)


def _name(failure: Failure, *, is_shared: bool) -> str:
    if not failure.test:
        return f"package {code(failure.package)}" if failure.package else "a package that the log does not name"
    return code(failure.test) + (f" in {code(failure.package)}" if is_shared and failure.package else "")


def _listed(names: Sequence[str]) -> str:
    shown = sum(size <= _LONGEST_LIST for size in accumulate(len(name.encode(errors="replace")) + 2 for name in names))
    return ", ".join(names[:shown]) + (f" and {len(names) - shown} more" if shown < len(names) else "")
