"""Who counts as a maintainer."""

from bot.github.repository import RepositoryApi
from bot.triage.issue import Person


async def is_maintainer(api: RepositoryApi, person: Person) -> bool:
    """The triage role and above. GitHub is asked, as a comment's `author_association` is wrong both ways."""
    return not person.is_bot and await api.role(person.login) not in ("none", "read")
