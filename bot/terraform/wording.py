"""What the reporter's words say. The patterns are lower case and run on RE2, in time linear in the text."""

import re2

from bot.terraform.report import Signature


class Wording:
    """Any of several phrases. In a phrase, ` ... ` stands for any words of the same sentence."""

    def __init__(self, *phrases: str, whole_words: bool = True) -> None:
        self.pattern = "|".join(phrase.replace(" ... ", r"\b[^.!?\n]*\b").replace(" ", r"\s+") for phrase in phrases)
        self._compiled = re2.compile((rf"\b(?:{self.pattern})" if whole_words else self.pattern).encode())

    def is_in(self, text: str) -> bool:
        return self._compiled.search(text.lower().encode(errors="replace")) is not None


_RUN = r"`?(?:terraform |tofu |tf |terragrunt )?(?:plan|apply|applies|run|preview|execution|refresh|deploy)"
_DIFF = r"(?:diff|drift|change|update|plan|modif|re-?creat|replac|in-place)"
_CHANGE = (
    r"(?:diffs?\b|drift|chang|updat|modif|re-?creat|replac|in-place|re-?add|re-?order|remov|destroy|add(?:s|ed)\b)"
)
_EACH_RUN = rf"(?:every|each|all|subsequent|consecutive|successive|repeated) (?:\w+ )?{_RUN}|(?:every|each) (?:single )?time|everytime"

# Names for a diff that comes back.
PERPETUAL = Wording(
    r"perma-?\s?(?:diff|drift)",
    r"(?:non-?\s?|not |\w+n't |never )idempotent|idempoten\w+ (?:issue|problem|bug)|(?:breaks?|lacks?) idempoten",
    rf"(?:perpetual|permanent|persistent|constant|continuous|continual|endless|eternal|infinite|recurring|phantom|spurious"
    rf"|never-?\s?ending)(?:ly)? (?:\S+ ){{0,2}}(?:{_DIFF}|show|want|report|detect)",
    r"(?:never|not|\w+n't) (?:\w+ )?(?:converg|settl|stabili[sz])",
    rf"{_DIFF}\w* ... (?:for\s?ever|never (?:ends|stops|goes away))|never stops ... {_CHANGE}",
    r"flip-?\s?flop|non-?\s?empty plan|plan (?:is|was) (?:not|never) empty",
)
# The same, described.
RECURS = Wording(
    rf"(?:{_EACH_RUN})\w* ... {_CHANGE}|{_CHANGE}\w* ... (?:{_EACH_RUN})",
    rf"(?:always|keeps?|kept|repeatedly) (?:\S+ ){{0,4}}{_CHANGE}",
    r"(?:always|keeps?(?: on)?|kept) (?:show|want|detect|report|appear|com|plan|mark|tr[yi]|flag|forc|taint)",
    r"(?:does not|doesn't|do not|don't|won't|never) (?:\S+ ){0,3}(?:go away|stay|stick|persist)",
)
# Enough beside a plan that updates something, unless the reporter tells of an edit.
HINTS_AT_RECURRENCE = Wording(
    _EACH_RUN,
    rf"(?:second|2nd|next|following|another|later|further|re-?)\s?{_RUN}|{_RUN}\w*`? (?:\S+ ){{0,2}}(?:again|twice)",
    rf"(?:again|still) ... (?:{_CHANGE}|show|want)|want\w* ... again",
    rf"(?:right|straight|immediately|directly|even|just) after ... (?:appl|creat|import)|after (?:\S+ ){{0,3}}{_RUN} ... {_DIFF}",
    rf"(?:no|zero|without(?: any)?|not? \w+ any) (?:\w+ ){{0,2}}(?:changes?|diffs?|drift|updates?|differences?|modifications?)\b",
    r"nothing (?:\w+ ){0,2}(?:chang|differ|to (?:do|apply))|(?:changed|changing) nothing|unchanged|(?:empty|clean) plan|no-?op\b",
    r"(?:not|\w+n't) (?:\w+ ){0,2}(?:chang|modif|touch)\w* (?:anything|at all)|(?:has|have)(?: not|n't) (?:been )?changed",
    rf"(?:should|must)(?: not|n't) ... {_CHANGE}|plans? ... (?:be|is|are) (?:empty|clean)|up.to.date",
    rf"(?:needless|unnecessar|unwanted|unexpected|unneeded|false|bogus|noisy|superfluous|useless)\w* (?:\S+ ){{0,2}}{_DIFF}",
    r"drift|for no reason|pending changes|failing test|idempoten",
    r"appl(?:y|ied)\W*\n\W*\d\W+(?:run\W+)?(?:terraform |tofu )?(?:plan|apply)\b",
)
EDIT = Wording(
    r"(?:i|we|then|and) (?:then |just |have )?(?:changed|edited|modified|renamed|updated) (?:the|a|an|my|our|its|one|`)",
    r"(?:changing|editing|modifying|renaming) (?:the|a|an|my|our|its|one|`)",
    r"\d\. (?:change|edit|modify|rename) ",
)

_STATE = r"(?:the |its |my |terraform |tf)*state"
DESCRIPTIONS = {
    Signature.INCONSISTENT_FINAL_PLAN: Wording("inconsistent (?:final )?plan", r"diffs? did(?:n't| not) match"),
    Signature.INCONSISTENT_RESULT: Wording(
        "inconsistent (?:results?|state|values?) ... appl", "inconsistent results?", "present, but now absent"
    ),
    Signature.INVALID_PLAN: Wording("invalid plan"),
    Signature.INVALID_RESULT: Wording("invalid result object", "unknown (?:value )?after apply"),
    Signature.IMPORT_MISMATCH: Wording("importstateverify (?:steps? |tests? )?(?:fail|mismatch)"),
    Signature.PLUGIN_CRASH: Wording(
        r"(?:plugin|provider\S*) (?:\S+ )?(?:crash|panic)", r"panics\b|panicked|panicking|segfault|nil pointer deref"
    ),
    Signature.STATE_NOT_SAVED: Wording(
        rf"(?:not|\w+n't|never) (?:\w+ ){{0,2}}(?:saved|stored|written|persisted|updated|recorded|set|reflected|finali[sz]ed"
        rf"|populated) (?:\w+ )?(?:in|to|into) {_STATE}",
        r"state(?: file)? (?:is |was |does |did )?(?:not|\w+n't|never) (?:\w+ )?(?:updat|sav|written|persist|refresh)",
        rf"(?:old|stale|outdated|previous) values? (?:\w+ ){{0,2}}in {_STATE}|missing (?:from|in) {_STATE}",
        r"state ... (?:only|until) ... refresh|(?:only|until) ... refresh ... state|state after ... after ... refresh",
        r"d\.set\b ... (?:not|\w+n't|no|never) (?:\w+ )?(?:effect|work|sav|persist|updat|stor)",
    ),
}
