"""The JSON that the command line prints. Fields may be added, never changed or removed."""

from typing import Any

from bot.diagnosis.finding import Finding
from bot.triage.decide import Decision


def finding_json(finding: Finding) -> dict[str, Any]:
    return {
        "signature": finding.signature,
        "cause": finding.cause,
        "rule": finding.rule,
        "confidence": finding.confidence,
        "resource_type": finding.resource_type,
        "attributes": list(finding.attributes),
        "chosen_by_model": finding.is_by_model,
        "owner": finding.owner,
        "places": [{"path": one.path, "line": one.line, "role": one.role} for one in finding.repair.places],
        "fix_kinds": list(finding.repair.kinds),
        "patch": finding.repair.patch.diff if finding.repair.patch else None,
        "patch_template": finding.repair.patch.template.name if finding.repair.patch else None,
        "flaw": finding.repair.proof.check if finding.repair.proof else None,
        "siblings": list(finding.repair.siblings),
        "tests": list(finding.tests),
    }


def decision_json(repository: str, decision: Decision) -> dict[str, Any]:
    case, fix = decision.case, decision.verdict.fix
    return {
        "repo": repository,
        "number": case.issue.number,
        "findings": [finding_json(finding) for finding in case.diagnosis.findings],
        "comment": decision.comment,
        "labels": list(decision.labels),
        "duplicate_of": decision.entry.duplicates,
        "regression_of": decision.entry.regresses,
        "related": [match.entry.number for match in decision.verdict.related],
        "fix": fix and {"stage": fix.stage, "version": fix.release and fix.release.named},
    }
