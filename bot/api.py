"""The public Python API."""

from dataclasses import dataclass
from typing import Any

from bot.triage.config import Config
from bot.triage.output import finding_json
from bot.triage.replay import explain_alone


@dataclass(frozen=True, slots=True)
class Explanation:
    findings: list[dict[str, Any]]  # as in `tf-triage explain --format json`, the leading one first
    comment: str  # the answer to /explain, as Markdown


def explain(text: str, *, title: str = "", repository: str = "") -> Explanation:
    """Diagnose an issue's body or a log. `repository`, such as `owner/terraform-provider-x`, names the provider."""
    case, comment = explain_alone(text, title, repository, Config())
    return Explanation([finding_json(finding) for finding in case.diagnosis.findings], comment)
