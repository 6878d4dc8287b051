from datetime import UTC, datetime

from bot.pipeline import workers
from bot.pipeline.deciding import Pipeline
from bot.pipeline.replay import replay_export
from bot.triage.config import parse_config
from bot.triage.issue import Issue
from bot.triage.output import decision_json
from bot.triage.thread import SUMMARY_MARKER
from tests import samples

BODIES = [samples.CASE_CHANGE, samples.UNRELATED, samples.panic(), samples.COUNTER, SUMMARY_MARKER + samples.COUNTER]


def test_workers_change_no_decision(monkeypatch):
    filed = datetime(2026, 1, 1, tzinfo=UTC)
    issues = [
        ("a/terraform-provider-example", Issue(n, "Bug", BODIES[n % 5], None, filed, filed)) for n in range(1, 40)
    ]
    pipeline = Pipeline("", parse_config("disabled_rules: [counter-planned-from-state]"))

    def replayed():
        return [decision_json(*result) for result in replay_export(pipeline, issues)]

    alone = replayed()
    monkeypatch.setattr(workers, "ISSUES_WITHOUT_WORKERS", 3)
    monkeypatch.setattr(workers, "BATCH", 4)
    assert replayed() == alone
    assert {finding["cause"] for one in alone for finding in one["findings"]} == {"case-normalized", "nil-dereference"}
