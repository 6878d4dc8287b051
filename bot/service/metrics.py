"""What `/metrics` shows. Counters are this process's; the queue's figures are the whole database's."""

from prometheus_client import Counter, Gauge

DELIVERIES = Counter("tf_triage_deliveries", "Webhook deliveries", ["outcome"])
JOBS = Counter("tf_triage_jobs", "Job attempts", ["kind", "outcome"])
QUEUE_DEPTH = Gauge("tf_triage_queue_depth", "Unfinished jobs")
QUEUE_AGE = Gauge("tf_triage_queue_age_seconds", "Age of the oldest unfinished job")
FINDINGS = Counter("tf_triage_findings", "Findings, when an issue is first diagnosed", ["rule"])
MODEL_CALLS = Counter("tf_triage_model_calls", "Questions for the language model", ["outcome"])
API_REQUESTS = Counter("tf_triage_api_requests", "Replies from GitHub", ["method", "status"])
API_REMAINING = Gauge("tf_triage_api_remaining", "Requests left of the hourly limit", ["installation"])


def count_response(installation_id: int | None, method: str, status: int, remaining: int | None) -> None:
    API_REQUESTS.labels(method, status).inc()
    if remaining is not None:
        API_REMAINING.labels(installation_id or "app").set(remaining)
