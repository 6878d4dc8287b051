"""What the whole paste shows about the danger of an apply. It holds for every finding, and for every rule's words."""

import re
from dataclasses import dataclass

from bot.diagnosis.symptoms.aftermath import may_have_tainted
from bot.terraform.pastes import Pastes

WARNING = "A plan here destroys or replaces a resource. Do not apply it unless you can afford that."

SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_APPLY = re.compile(
    r"\b(?:re-?)?appl(?:y|ying)\b|\b(?:been|once|is) applied\b|\bre-?(?:try|run)|\b(?:run|try)(?: \w+)? again\b"
    r"|\b(?:second|another|next) run\b",
    re.IGNORECASE,
)
_HARMLESS = re.compile(
    r"\b(?:do not|don't|never|before(?: you)?|during(?: the)?|until) (?:re-?)?(?:apply|applying|try|run)\b"
    r'|apply -refresh-only|"(?:when applying|known after apply)',
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Danger:
    destroys: bool = False  # a plan in the paste does
    taints: bool = False  # an error in it may have left an object that the next apply replaces

    def forbids(self, advice: str) -> bool:
        """A repository's rules are written without this in mind, so any word for an apply counts."""
        return (self.destroys or self.taints) and _APPLY.search(_HARMLESS.sub("", advice)) is not None

    def safe_part(self, advice: str) -> str | None:
        return " ".join(sentence for sentence in SENTENCE_END.split(advice) if not self.forbids(sentence)) or None


def danger_in(pastes: Pastes) -> Danger:
    reports = (one for paste in pastes.each for one in paste.reports if not paste.is_only_in_tests(one))
    return Danger(
        destroys=any(paste.outside_tests.shows_destruction for paste in pastes.each),
        taints=any(may_have_tainted(report) for report in reports if not report.described),
    )
