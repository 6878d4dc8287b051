"""The public Python API."""

from dataclasses import dataclass
from typing import Any

from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import explain_text
from bot.triage.config import Config
from bot.triage.output import finding_json

_DEFAULTS = Config()


@dataclass(frozen=True, slots=True)
class Explanation:
    findings: list[dict[str, Any]]  # as in `tf-triage explain --format json`, the leading one first
    comment: str  # the answer to /explain, as Markdown


def explain(text: str, *, title: str = "", repository: str = "") -> Explanation:
    """Diagnose an issue's body or a log. `repository`, such as `owner/terraform-provider-x`, names the provider."""
    decision = explain_text(Pipeline(repository, _DEFAULTS), text, title)
    return Explanation([finding_json(finding) for finding in decision.case.diagnosis.findings], decision.comment or "")
