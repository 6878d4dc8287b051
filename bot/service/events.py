"""From a webhook's payload to a job."""

from datetime import UTC, datetime
from typing import Any

from gidgethub.sansio import Event

from bot.service.jobs.job import Job, Kind


def job_for(event: Event, kind: Kind, **fields: Any) -> Job:
    """Raises LookupError, TypeError or ValueError if the payload lacks what its event promises."""
    if repository := event.data.get("repository"):
        fields |= {"repository_id": repository["id"], "repository": repository["full_name"]}
    return Job(
        id=event.delivery_id,
        delivery=event.delivery_id,
        kind=kind,
        installation_id=event.data["installation"]["id"],
        received_at=datetime.now(UTC),
        **fields,
    )
