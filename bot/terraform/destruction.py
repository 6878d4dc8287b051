"""Whether a report shows a plan that destroys or replaces anything.

Each sign counts by itself, since people paste an excerpt, the totals alone, or only what followed the plan.
"""

import re

from bot.terraform.syntax.searching import Phrases

_ADDRESS_END = r"""(?:\w\.[\w-]+|\]|\))[`"']?:?"""
_SIGNS = Phrases(
    r"[1-9]\d* to (?:destroy|delete|replace)|, [1-9]\d* (?:destroyed|deleted)",
    r"instance cannot be destroyed|for this resource to be destroyed",
    r"\(because \S+ (?:is not in configuration|is out of range)|\(because resource (?:uses|does not use)",
    rf"{_ADDRESS_END} (?:will be (?:destroyed|replaced)|must be replaced|is tainted|plan to (?:delete|replace))",
    rf"{_ADDRESS_END} (?:still )?destroying\.\.\.|: destruction complete after",
    r"#\s?forces replacement|\((?:forces new resource|new resource required)\)",
    r"(?:-/\+|\+/-) (?:resource |destroy and|create replacement|[\w-]+\.[a-z_])",
    r"(?m:^- destroy$|^destroy(?:/create)?: [\w-]+\.)",
    r"planned action (?:changed )?from \w+ to (?:delete|createthendelete)",
    whole_words=False,
)
_LOOKALIKES = Phrases(
    r"#\s?forces replacement (?:if|when) changed",  # a comment in a configuration
    r'(?m:^\w+ = "[^"\n:]*"$)',
    r"\b(?:whether|afraid(?: that)?) \S+ (?:will|would) be \w+",
    whole_words=False,
)
# Under "Objects have changed outside of Terraform", the same header shows an object that is gone already.
_REMOVED_RESOURCE = re.compile(r'(?<!deleted\n)^- ++resource "', re.MULTILINE)

_DESTROY = r"(?:destroy|re-?creat)(?:e|s|es|ed|ing)?\b"
_TOLD = Phrases(
    rf"(?:plans?|apply|applying|upgrade|provider|terraform|tofu|it|this)\b ... (?:to|will|would|and|also) {_DESTROY}",
    r"(?:destroys|re-?creates)\b|(?:is|are|gets?|getting|being|be) (?:\w+ )?(?:destroyed|re-?created)",
    r"(?:wants?|tries|trying|plans|going) to (?:replace|delete)|plan (?:\w+ )?(?:replaces|deletes|destroy)",
    r"(?:will|must|would|to) be replaced|(?:forc|caus|trigger)\w+ (?:\w+ ){0,2}(?:replacement|re-?creation)",
)
_NOT_TOLD = Phrases(
    rf"(?:\w+n't|not|never|nothing) (?:(?:be|is|get|to) )*(?:{_DESTROY}|replaced)",
    r"re-?create (?:the|this) (?:issue|bug|problem|error)",
)


def shows_destruction(folded: str) -> bool:
    has_sign = _SIGNS.is_in(folded) and _SIGNS.is_in(_LOOKALIKES.removed_from(folded))
    return has_sign or _REMOVED_RESOURCE.search(folded) is not None


def tells_of_destruction(prose: str) -> bool:
    return _TOLD.is_in(_NOT_TOLD.removed_from(_LOOKALIKES.removed_from(prose)))
