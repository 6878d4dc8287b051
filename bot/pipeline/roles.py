"""Who counts as a maintainer: the triage role and above."""

from bot.github.errors import Forbidden, Rejected
from bot.pipeline.ports import Tracker
from bot.triage.issue import Comment

_INSIDERS = ("OWNER", "MEMBER", "COLLABORATOR")


class Roles:
    """GitHub is asked once for each person, as a comment's `author_association` is wrong both ways.

    It answers only those who may push. A reader who `may_guess`, and writes nothing, then goes by the association.
    """

    def __init__(self, tracker: Tracker, *, may_guess: bool = False) -> None:
        self._tracker = tracker
        self._may_guess = may_guess
        self._is_refused = False
        self._known: dict[str, bool] = {}

    async def by_maintainer(self, comment: Comment) -> bool:
        if comment.author is None or comment.author.is_bot:
            return False
        login = comment.author.login
        if login not in self._known and not self._is_refused:
            try:
                self._known[login] = await self._tracker.role(login) not in ("none", "read")
            except (Forbidden, Rejected):
                if not self._may_guess:
                    raise
                self._is_refused = True
        return self._known.get(login, comment.association in _INSIDERS)
