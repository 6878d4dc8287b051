"""A value that the provider does not save in state. Terraform prints nothing for it, so people describe it."""

from bot.terraform.family import Family
from bot.terraform.prose.wording import NOT
from bot.terraform.report import Signature
from bot.terraform.syntax.searching import Phrases

STATE_NOT_SAVED = Signature("state-not-saved")

_STATE = r"(?:the |its |my |terraform |tf)*state"
_DESCRIPTION = Phrases(
    rf"{NOT} (?:\w+ ){{0,2}}(?:saved|stored|written|persisted|updated|recorded|set|reflected|finali[sz]ed"
    rf"|populated) (?:\w+ )?(?:in|to|into) {_STATE}",
    rf"state(?: file)? (?:is |was |does |did )?{NOT} (?:\w+ )?(?:updat|sav|written|persist|refresh)",
    rf"(?:old|stale|outdated|previous) values? (?:\w+ ){{0,2}}in {_STATE}|missing (?:from|in) {_STATE}",
    r"state ... (?:only|until) ... refresh|(?:only|until) ... refresh ... state|state after ... after ... refresh",
    rf"d\.set\b ... (?:{NOT}|no) (?:\w+ )?(?:effect|work|sav|persist|updat|stor)",
)

FAMILIES = (Family(STATE_NOT_SAVED, "value not saved in state", described_as=_DESCRIPTION),)
