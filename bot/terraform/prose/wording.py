"""What the reporter's words say. The patterns are lower case and run on RE2, in time linear in the text."""

from bot.terraform.syntax.searching import Phrases

WORD = r"(?:\S*[^\s.!?] )"  # any that does not end the sentence
_RUN = r"`?(?:terraform |tofu |tf |terragrunt )?(?:plan|apply|applies|run|preview|execution|refresh|deploy)"
_DIFF = r"(?:diff|drift|change|update|plan|modif|re-?creat|replac|in-place)"
_CHANGE = r"(?:diffs?\b|drift|chang|updat|modif|re-?(?:creat|add|order)|replac|in-place|remov|destroy|add[se]|created)"
_EACH_RUN = rf"(?:every|each|all|subsequent|consecutive|successive|repeated) (?:\w+ )?(?:time (?:\w+ ){{0,2}})?{_RUN}"
_EACH_TIME = r"(?:(?:every|each)\s?(?:single )?time|all the time|over and over|again and again|indefinitely)"
_LASTING = r"(?:permanent|persistent|constant|continuous|continual|recurring|repeated)"
NOT = r"(?:not|\w+n't|never)"
_EDITS = r"(?:chang|edit|modif|renam|updat|add|remov|switch|resiz|increas|decreas|enabl|disabl|toggl|bump)\w*"

# Names for a diff that comes back.
PERPETUAL = Phrases(
    r"perma-?\s?(?:diff|drift)",
    rf"(?:non-?\s?|{NOT} )idempotent|idempoten\w+ (?:issue|problem|bug)|(?:breaks?|lacks?) idempoten",
    rf"(?:perpetual|endless|eternal|infinite|phantom|spurious|never-?\s?ending|{_LASTING}ly)\w* {WORD}{{0,2}}"
    rf"(?:{_DIFF}|show|want|report|detect)",
    # A persistent disk or a recurring schedule is a thing, and its update an ordinary one.
    rf"{_LASTING} (?:{WORD}{{0,2}}(?:diffs?\b|drift)|(?:(?:terraform|config\w*|state|resource|`\w+`) )?{_DIFF})",
    rf"{_DIFF}\w* loop|(?:diff|drift|change)s? (?:\w+ )?(?:persists?|remains? in the plan)\b",
    rf"{NOT} (?:\w+ )?(?:converg|settl|stabili[sz])",
    rf"{_DIFF}\w* ... (?:for\s?ever|never (?:ends|stops|goes away))|never stops ... {_CHANGE}",
    r"flip-?\s?flop|non-?\s?empty plan|plan (?:is|was) (?:(?:not|never) (?:empty|clean)|always dirty)",
)
# The same, described. Beside an error, these words may be about the error.
ON_EACH_RUN = Phrases(rf"{_EACH_RUN}\w* ... {_CHANGE}|{_CHANGE}\w* ... {_EACH_RUN}")
# These may also be about an edit: "every time I change the name, it is replaced".
RECURS = Phrases(
    rf"{_EACH_TIME} ... {_CHANGE}|{_CHANGE}\w* ... {_EACH_TIME}",
    rf"always {WORD}{{0,4}}{_CHANGE}",
    rf"(?:keeps?|kept) (?:on )?(?:\w+ing {WORD}{{0,3}})?{_CHANGE}",
    r"(?:always|keeps?(?: on)?|kept) (?:show|want|detect|report|appear|com|plan|mark|tr[yi]|flag|forc|taint)",
    rf"{NOT} {WORD}{{0,3}}(?:go away|stay|stick)",
)
# Enough beside a plan that updates something, unless the reporter tells of an edit.
HINTS_AT_RECURRENCE = Phrases(
    _EACH_RUN,
    _EACH_TIME,
    rf"(?:second|2nd|next|another|later|further|re-?)\s?{_RUN}|{_RUN}\w*`? {WORD}{{0,2}}(?:again|twice)",
    rf"again ... (?:{_CHANGE}|show|want)|want\w* ... again|still {WORD}{{0,3}}(?:{_CHANGE}|show|want|report)",
    rf"(?:{_CHANGE}|want)\w* ... (?:although|even though|despite) ... (?:already|same|identical|match)",
    r"(?:right|straight|immediately|directly|even|just) after ... (?:appl|creat|import)",
    rf"after {WORD}{{0,3}}{_RUN} ... (?:diff|plan|pending|show|want)",
    rf"(?:diffs?|changes) (?:\w+ ){{0,2}}after (?:\w+ ){{0,2}}(?:{_RUN}|creation)",
    r"(?:no|zero|without(?: any)?|not? \w+ any) (?:\w+ ){0,2}(?:change|diff|drift|update|difference|modification)s?\b",
    r"nothing (?:\w+ ){0,2}(?:chang|differ|edit|modif|to (?:do|apply))|(?:changed|changing) nothing",
    r"(?:config|code|resource)\w* (?:\w+ ){0,2}unchanged|unchanged (?:config|code|resource)|never (?:touch|chang)",
    r"(?:multiple|many|several) times|same (?:diff|change|plan|update)|(?:is|comes?|came) back|re-?appear",
    rf"{NOT} (?:\w+ ){{0,2}}(?:chang|modif|touch)\w* (?:anything|at all)|(?:has|have)(?: not|n't) (?:been )?changed",
    r"(?:should|must)(?: not|n't) (?:\w+ ){0,3}(?:diff|drift|changes)",
    r"(?:empty|clean) plan|no-?op\b|plans? ... (?:be|is|are) (?:empty|clean)|(?:is|are) up.to.date",
    rf"(?:needless|unnecessar|unwanted|unneeded|false|bogus|noisy|superfluous)\w* {WORD}{{0,2}}(?:diff|change|update)",
    r"drift|flap(?:s|ping)|for no reason|pending changes|failing test|idempoten",
    r"appl(?:y|ied)\W*\n\W*\d\W+(?:run\W+)?(?:terraform |tofu )?(?:plan|apply)\b",
)
# The words of recurrence, in a name, a denial or a figure of speech.
NOT_A_COMPLAINT = Phrases(
    r"drift[\s_-](?:detection|detector|remediation|check|job)|(?:not|\w+n't|never|no|to) detect\w* (?:\w+ )?drift",
    rf"drift (?:is |was )?{NOT} (?:\w+ )?detected",
    r"idempotency[\s_-](?:token|key)",
    r"(?:not|isn't) an? (?:perpetual|permanent|perma-?\s?diff)",
    rf"(?:hangs?|hanging|stuck|waits?|waiting|takes?|taking|runs?|running) {WORD}{{0,2}}for\s?ever",
)
# Other reasons to paste a plan. They outweigh a hint.
OTHER_COMPLAINT = Phrases(
    r"(?:clear|plain)\s?-?text|(?:marked|treated|flagged) (?:as )?`?sensitive",
    r"tim(?:es|ed|ing) out|hangs\b|too slow|takes? (?:\w+ )?\d+ min",
    r"(?:fails?|failed|failing) with|(?:status|code|http|error|returns?|answers?|responds?)\W+[45]\d\d\b",
)
UPON_EDIT = Phrases(
    rf"(?:time|when|whenever|if) (?:(?:i|we|you) (?:\w+ly |just |try to )?{_EDITS}|{_EDITS}ing) ",
    rf"(?m:^){_EDITS}ing ",
)
EDIT = Phrases(
    UPON_EDIT.pattern,
    r"(?:i|we|then|and) (?:then |just |have )?(?:chang|edit|modifi|renam|updat)ed (?:(?:the|an?|my|our|its) |`)",
    r"(?:changing|editing|modifying|renaming|updating) (?:(?:the|an?|my|our|its) |`|\w+_\w)",
    r"should(?: not|n't) (?:force|require|trigger|cause) (?:\w+ )?(?:replac|re-?creat|new)",
    r"\d\. (?:change|edit|modify|rename|update) ",
    r"(?:manual|by hand|out.of.band)\w* ... (?:chang|edit|delet)|(?:chang|edit|delet)\w* ... (?:manually|by hand)",
)


def describes_recurrence(prose: str) -> bool:
    return ON_EACH_RUN.is_in(prose) or (RECURS.is_in(prose) and not UPON_EDIT.is_in(prose))
