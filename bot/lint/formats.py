"""A run as text, as JSON and as SARIF."""

import json
from collections.abc import Sequence
from urllib.parse import quote

from bot.lint.run import Outcome
from bot.lint.wording import Remark, by_line, tally
from bot.provider.checks.changes.catalog import TITLES


def as_text(outcome: Outcome, remarks: Sequence[Remark]) -> str:
    flaws = (
        f"{one.flaw.path}:{one.flaw.line}: {one.flaw.check}: " + "\n    ".join(one.lines) for one in by_line(remarks)
    )
    return "\n".join([*flaws, tally(outcome)])


def as_json(outcome: Outcome, remarks: Sequence[Remark]) -> str:
    """Fields may be added, never changed or removed."""
    flaws = [
        {
            "check": one.flaw.check,
            "resource_type": one.flaw.resource_type,
            "attribute": one.flaw.attribute,
            "path": one.flaw.path,
            "line": one.flaw.line,
            "message": "\n".join(one.lines),
            "patch": one.flaw.patch,
            "rule": one.flaw.rule,
            "count": one.count,
        }
        for one in remarks
    ]
    resources = {
        "checked": len(outcome.checked),
        "unread": len(outcome.unread),
        "unread_types": outcome.unread,
        "too_large_types": outcome.too_large,
    }
    return json.dumps({"flaws": flaws, "resources": resources}, indent=2)


def as_sarif(outcome: Outcome, remarks: Sequence[Remark]) -> str:
    rules = [{"id": check, "shortDescription": {"text": title}} for check, title in TITLES.items()]
    results = [
        {
            "ruleId": one.flaw.check,
            "level": "warning",
            # Brackets would start a link.
            "message": {"text": "\n".join(one.lines).replace("[", "\\[").replace("]", "\\]")},
            "locations": [
                {
                    "physicalLocation": {
                        "artifactLocation": {"uri": quote(one.flaw.path), "uriBaseId": "%SRCROOT%"},
                        "region": {"startLine": one.flaw.line},
                    }
                }
            ],
        }
        for one in by_line(remarks)
    ]
    notice = {"level": "note", "message": {"text": tally(outcome)}}
    run = {
        "tool": {"driver": {"name": "tf-triage", "rules": rules}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": [notice]}],
        "results": results,
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2)
