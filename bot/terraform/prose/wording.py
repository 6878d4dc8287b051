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
_EDITS = r"(?:chang|edit|modif|renam|updat|add|remov|switch|resiz|increas|decreas|enabl|disabl|toggl|bump|reorder)\w*"
# On consecutive lines: numbered steps, or commands in any language.
_APPLY_THEN_RUN = (
    r"(?:appl(?:y|ied)\W*\n\W*\d\W+(?:run\W+)?(?:terraform |tofu )?"
    r"|(?:terraform|tofu) apply\b[^\n]{0,20}\n+[^\n]{0,30}\b(?:terraform|tofu) )(?:plan|apply)\b"
)

_APPLY_SUCCEEDS = (
    r"apply`? (?:\w+ )?(?:succe|complet|goes through|went through|finish)\w*,? (?:\w+ )?(?:but|yet|however)"
)

# Names for a diff that comes back.
PERPETUAL = Phrases(
    r"perma-?\s?(?:diff|drift)",
    rf"(?:non-?\s?|{NOT} )idempotent|idempoten\w+ (?:issue|problem|bug)|(?:breaks?|lacks?) idempoten",
    rf"(?:perpetual|endless|eternal|infinite|phantom|spurious|never-?\s?ending|{_LASTING}ly)\w* {WORD}{{0,2}}"
    rf"(?:{_DIFF}|show|want|report|detect)",
    # A persistent disk or a recurring schedule is a thing, and its update an ordinary one.
    rf"{_LASTING} (?:{WORD}{{0,2}}(?:diffs?\b|drift)|(?:(?:terraform|config\w*|state|resource|`\w+`) )?{_DIFF})",
    rf"{_DIFF}\w* loop|(?:diff|drift|change)s? (?:\w+ )?(?:persists?|remains? in the plan)\b",
    rf"{NOT} (?:\w+ )?(?:converg|settl|stabili[sz])|{NOT} {WORD}{{0,3}}(?:steady|stable) state",
    rf"{_DIFF}\w* ... (?:for\s?ever|never (?:ends|stops|goes away))|never stops ... {_CHANGE}",
    r"flip-?\s?flop|non-?\s?empty plan|plan (?:is|was) (?:(?:not|never) (?:empty|clean)|always dirty)",
)
# The same, described. Beside an error, these words may be about the error.
ON_EACH_RUN = Phrases(rf"{_EACH_RUN}\w* ... (?:{_CHANGE}|again\b)|{_CHANGE}\w* ... {_EACH_RUN}")
# These may also be about an edit: "every time I change the name, it is replaced".
RECURS = Phrases(
    rf"{_EACH_TIME} ... {_CHANGE}|{_CHANGE}\w* ... {_EACH_TIME}",
    rf"always {WORD}{{0,4}}{_CHANGE}|{_CHANGE}\w* (?:is|are) always",
    rf"(?:keeps?|kept) (?:on )?(?:\w+ing {WORD}{{0,3}})?{_CHANGE}",
    r"(?:always|keeps?(?: on)?|kept) (?:show|want|detect|report|appear|com|plan|mark|tr[yi]|flag|forc|taint)",
    rf"{NOT} {WORD}{{0,3}}(?:go away|stay|stick)",
)
# The next few are hints, which `plans/recurrence.py` weighs.
RUNS_AGAIN = Phrases(
    rf"(?:second|2nd|third|next|another|later|further|re-?)\s?{_RUN}",
    rf"{_RUN}\w*`? {WORD}{{0,2}}(?:again|twice|once more|repeatedly|a second time|(?:two|2) times)",
    rf"(?:fresh|follow-?up|(?:on|in|with) the following) {_RUN}|once (?:applied|created)|(?:applies|runs) in a row",
    r"after (?:\w+ ){0,2}(?:creation|(?:success\w*|good|first|initial) appl)",
    r"(?:right|straight|immediately|directly|even|just) after ... (?:appl|creat|import)",
    rf"after {WORD}{{0,3}}{_RUN} ... (?:diff|plan|pending|show|want)",
    rf"(?:diffs?|changes) (?:\w+ ){{0,2}}after (?:\w+ ){{0,2}}(?:{_RUN}|creation)",
    _APPLY_THEN_RUN,
)
EACH_RUN = Phrases(
    _EACH_RUN,
    _EACH_TIME,
    rf"(?:every|each|all|any) (?:of )?(?:my |our |the )?{_RUN}",
    rf"whenever {WORD}{{0,3}}{_RUN}|(?:however|as) (?:often|many)|no matter how",
    r"(?:run|time|day) after (?:run|time|day)",
)
COMES_BACK = Phrases(
    rf"again ... (?:{_CHANGE}|show|want)|want\w* ... again|still {WORD}{{0,3}}(?:{_CHANGE}|show|want|report|there)",
    r"(?:multiple|many|several|third|fourth) times?\b|same (?:diff|change|plan|update)|(?:plan|diff) is the same",
    rf"appl(?:y|ying) (?:\w+ )?(?:{NOT} (?:help|fix|resolve|clear)|does nothing)",
    r"never (?:clears|resolves|gets applied)",
    r"(?:is|comes?|came) back|re-?appear|flap(?:s|ping)|churn|idempoten|failing test",
    # "Each time", "always" and "again" in Spanish, Portuguese, French, Italian, German, Dutch and Polish.
    r"cada (?:vez|plan|apply|ejecu|execu)|siempre|sempre|otra vez|de nuevo|de novo|novamente|toda vez",
    r"chaque (?:fois|plan|apply|ex.cution)|toujours|. nouveau|ogni (?:volta|plan|apply)|di nuovo",
    r"jede[smrn]? (?:mal|plan|apply|lauf|ausf)|immer|erneut|wieder\b|elke keer|steeds|opnieuw|za ka.dym|zawsze",
)
# Words of repetition, whatever they are about.
REPETITION = Phrases(
    r"(?:again|anew|always|for\s?ever|repeatedly|constantly|continu(?:al|ous)ly|endlessly|permanently|perpetually)\b",
    r"(?:repeats?|recurs?|ever since|without end|in a loop|for (?:weeks|months|years)|(?:flips?|flipping) between)\b",
    r"(?:daily|nightly|every single|(?:every|each) (?:day|night|morning)|at all times|once more|no matter|whenever)\b",
    r"(?:never|keeps|keep \w+ing|still)\b",
)
# `COMES_BACK` in scripts where RE2 knows no word boundary: Chinese, Japanese, Korean and Russian.
COMES_BACK_IN_OTHER_SCRIPTS = Phrases(
    "每次|仍然|依然|还是|总是|總是|一直|再次|反复|毎回|常に|再度|差分が消え|매번|항상|계속|кажд(?:ый|ом)|всегда|постоянно|снова",
    whole_words=False,
)
NO_CHANGE_WANTED = Phrases(
    rf"(?:{_CHANGE}|want)\w* ... (?:although|even though|despite) ... (?:already|same|identical|match)",
    r"(?:no|zero|without(?: any)?|not? \w+ any) (?:\w+ ){0,2}"
    r"(?:change|diff|drift|update|difference|modification|edit)s?\b",
    r"nothing (?:\w+ ){0,2}(?:chang|differ|edit|modif|touch|to (?:do|apply))|(?:chang|touch|edit|did)\w* nothing",
    r"(?:config|code|resource)\w* (?:\w+ ){0,2}unchanged|unchanged (?:config|code|resource)|untouched",
    rf"{NOT} (?:\w+ ){{0,2}}(?:chang|modif|edit)\w* (?:anything|at all)|(?:{NOT}|neither ...) (?:\w+ )?touch",
    r"(?:has|have)(?: not|n't) (?:been )?changed|never chang|(?:nobody|no one) (?:\w+ )?(?:chang|edit|touch)",
    r"(?:should|must)(?: not|n't) (?:\w+ ){0,3}(?:diff|drift|changes)",
    r"(?:empty|clean) (?:\w+ )?plan|no-?op\b|plans? ... (?:be|is|are) (?:empty|clean)|(?:is|are) up.to.date",
    rf"(?:needless|unnecessar|unwanted|unneeded|unexpected|false|bogus|noisy|superfluous)\w* {WORD}{{0,2}}"
    r"(?:diff|change|update|replac|re-?creat)",
    r"(?:left|leav\w+) (?:\S+ )?(?:at (?:its|the) default|unset)",
    r"drift|for no reason|pending changes",
    rf"(?:config|code|definition|value|file)\w* {WORD}{{0,2}}(?:the same|as before|identical)",
    rf"{NOT} (?:\w+ )?(?:show|report|detect|see|expect|plan|propose)\w* (?:an? |any )?(?:diff|change|update)",
    rf"(?:i|we) {NOT} (?:chang|modif|edit)|without (?:chang|modif|edit|touch)\w*ing",
    rf"{NOT} (?:been )?(?:edited|altered)|(?:plan|state) is dirty|(?:dirty|green|quiet) plan|needlessly|unnecessarily",
    r"(?:should|must) (?:be (?:left alone|ignored|stable|in sync)|(?:stay|remain) (?:the same|unchanged|as))",
)
# How people speak of a change that they did not ask for.
UNASKED = Phrases(
    rf"(?:wants?|tr(?:y|ies|ying)|attempts?|insists?|proposes?) (?:to |on )?{_CHANGE}",
    rf"(?:seen|shown|shows?|showing|marked|reported|reports?|flagged|detects?|sees) (?:up )?(?:as |an? )?{_CHANGE}",
    r"(?:terraform|tofu|provider|plan) (?:thinks|believes|claims)|changes? detected|\A[^\n]*\bdiffs?\b",
    r"\A[^\n]*\b(?:is|are|gets?|being) (?:re-?created|replaced|re-?deployed|reset|reverted)",
)
# Words of dissatisfaction, whatever they are about.
OBJECTION = Phrases(
    r"(?:but|though|although|yet|despite|however|why|even if|instead|strange|weird|odd|wrong\w*|incorrect\w*|bug)\b",
    r"(?:can't|cannot|doesn't|does not|isn't|shouldn't|should not)\b",
)
# Loose signs that the plan is the reporter's own doing, or that the issue is about something else.
MAY_BE_ORDINARY = Phrases(
    r"\A(?:\[[^\]\n]*\]:? ?)?(?:[a-z]{2,}[^\Ws]ing|(?:increas|decreas|rais)ing) (?:an?|the|from|to|on|off)\b",
    r"\A[^\n]*\b(?:fails?|failed|failure|crash\w*|errors?|rejected|support|allow|question|how (?:do|to|can))\b",
    r"is (?:it|this) safe|(?:will|would|does) (?:this|it|that|applying)\b[^.\n]*\?|what happens",
    r"(?:with|for) (?:an? (?:new|different)|one more|another) |(?:i|we) put ",
    r"(?:when|once|after|if) (?:an?|the) (?:\S+ ){1,2}is (?:added|removed|changed|taken|edited|renamed|updated)",
    r"\A[^\n]*\b(?:add|remov|renam|chang|delet|enabl|disabl|resiz)(?:e|ing)? (?:an?|the) ",
)
AFTER_UPGRADE = Phrases(
    rf"(?:upgrad|bump|migrat)\w* {WORD}{{0,4}}(?:provider|`?v\d|\d+\.(?:x|\d+\.\d))",
    r"provider (?:upgrade|update|bump)",
    r"(?:after|starting (?:with|from|in)|as of) (?:version |release |provider )?`?v?\d+\.\d",
    r"(?:updat|mov|switch|go)\w* (?:the |our |to )?(?:\w+ )?(?:provider\b|(?:from|to) (?:version )?`?v\d)",
    r"(?:after|since) (?:the |an? )?upgrad|since (?:version |release |provider )?`?v?\d+\.\d",
)
AFTER_IMPORT = Phrases(r"after (?:\w+ ){0,2}`?import|imported|importing|(?:terraform|tofu) import|import block")
BUG_TEMPLATE = Phrases(r"(?:expected|actual|current) (?:behaviou?r|result|output)|to reproduce|describe the bug")
REQUEST = Phrases(
    r"feature request|enhancement|would be (?:\w+ )?(?:nice|good|great|useful|helpful)|use.?cases?\b|proposal",
    rf"{NOT} (?:yet applied|applied (?:\w+ )?yet)",
)
# Text that quotes an error without having met it.
ABOUT_AN_ERROR = Phrases(
    REQUEST.pattern,
    r"release notes|bug fixes|(?:this|the) (?:pr|pull request|change) (?:fixes|adds)|acceptance criteria",
    r"\A\W*(?:docs?|documentation|chore|feat|feature|rfc|tracking|meta|epic|tech debt|bump|add|document)\b",
)
_ADDS = r"(?:adds?|added|stamps?|injects?|appends?|attach\w*|puts?|writes?|tags)\b"
_OTHER_TOOL = (
    r"(?:auto-?\s?scaler|(?:external|another|other|separate|third.party|outside) "
    r"(?:\w+ )?(?:tool|system|process|controller|automation|script|team))"
)
_AGENT = r"(?:operator|controller|policy|webhook|pipeline|agent|scanner)"
OUTSIDE_WRITER = Phrases(
    rf"{_OTHER_TOOL}s? {WORD}{{0,4}}(?:{_ADDS}|chang|set|updat|modif|scal|adjust|manag)",
    # These are also names of resources, so it takes more to make one the writer.
    rf"(?:an?|our|some) (?:\w+ )?{_AGENT} (?:(?:in|of|that|which) {WORD}{{0,2}})?(?:\w+ly )?{_ADDS}",
    rf"(?:added|set|injected|changed|managed|written|applied) (?:\w+ )?by {WORD}{{0,2}}(?:{_OTHER_TOOL}|{_AGENT})",
    r"(?:added|set|injected|managed|deployed|scaled) (?:\w+ )?(?:externally|outside (?:of )?terraform)",
    rf"deploy\w* {WORD}{{0,7}}(?:with|via|using|through) (?:the |our )?(?:`[^`t]|cli\b|ci\b|pipeline)",
)
ALTERNATION = Phrases(
    r"alternat(?:es?|ing|ely)\b|flip.?flop|back and forth|every (?:other|second) (?:run|apply|plan|time)",
    r"fight(?:s|ing)?\b|one (?:apply|run) ... (?:the )?next",
    r"(?:remov|delet)\w+ (?:them|it),? (?:and )?then (?:re-?)?(?:add|creat)",
)
ORDER = Phrases(
    r"re-?order|ordering|shuffl|unordered|sort(?:ed|ing)\b|order (?:of|changes|differs|is|matters)",
    r"(?:different|another|wrong|random|same|their|its|alphabetical) order",
)
LEFT_UNSET = Phrases(
    r"(?:i|we) (?:do not|don't|did not|didn't|never|have not|haven't) (?:\w+ )?(?:set|specif|configur|defin|declar)",
    r"(?:not|isn't|nowhere) (?:\w+ )?in (?:my|our|the) (?:\w+ )?(?:config|code|hcl)",
    r"(?:when|if) ... (?:is (?:not (?:set|specified|configured|given)|omitted|unset|left out))",
)
_API = r"(?:api|server|service|backend|endpoint|response|get|read)"
NOT_RETURNED = Phrases(
    rf"{_API} {WORD}{{0,3}}(?:{NOT} (?:\w+ )?(?:returns?|includes?|(?:sends?|gives?) {WORD}{{0,2}}back)|omits)\b",
    rf"{NOT} (?:returned|sent back|read back)",
)
MASKED = Phrases(
    rf"{_API} (?:only |always )?(?:masks|redacts|obfuscates|hashes)",
    r"(?:returns?|returned|(?:comes?|gives?|sends?|reads?) back) (?:\w+ ){0,3}"
    r"(?:masked|redacted|obfuscated|hash|asterisks|stars)",
)
_SERVICE = r"(?:console|portal|dashboard|ui|gui|api|server|service)"
REMOTE_UNCHANGED = Phrases(
    rf"{_SERVICE} (?:still|keeps) {WORD}{{0,3}}(?:old|previous|original)",
    rf"in (?:the )?(?:\w+ )?{_SERVICE},? (?:it|the \w+) (?:remains|stays|is unchanged)",
    rf"(?:remains|stays|unchanged) {WORD}{{0,2}}in (?:the )?(?:\w+ )?{_SERVICE}",
    rf"{NOT} (?:\w+ )?(?:appl(?:y|ied)|updated|changed|sent|made|set|reflected) (?:in|on|to) (?:the )?{_SERVICE}",
    r"(?:cannot|can't|unable to|impossible to) (?:be )?(?:clear|unset|disabl|switch off|turn off)",
    rf"(?:has|have|had) no effect|{NOT} (?:\w+ )?takes? effect|silently (?:ignor|drop)|nothing happens",
    rf"(?:change|update|value|setting)s? (?:is|are|was|gets?) (?:ignored|{NOT} (?:sent|applied|made))",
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
    r"(?:clear|plain)\s?-?text|(?:marked|treated|flagged|should be) (?:as )?`?sensitive",
    rf"(?:secret|password|token|key|credential)s? {WORD}{{0,2}}(?:visible|printed|exposed|leak|displayed)",
    r"tim(?:es|ed|ing) out|hangs\b|never (?:finish|complet|returns)|too slow|takes? (?:\w+ )?\d+ min",
    r"downtime|data loss|(?:hard|difficult|impossible) to read|too (?:long|verbose)",
    r"(?:fails?|failed|failing) with|(?:status|code|http|error|returns?|answers?|responds?|with an?|get an?)\W+"
    r"[45]\d\d\b",
)
UPON_EDIT = Phrases(
    rf"(?:time|when|whenever|if) (?:(?:i|we|you) (?:\w+ly |just |try to )?{_EDITS}|{_EDITS}ing) ",
    rf"(?m:^){_EDITS}ing ",
    rf"after {_EDITS}ing (?:the|an?|my|our) ",
)
EDIT = Phrases(
    UPON_EDIT.pattern,
    r"(?:i|we|then|and) (?:then |just |have |only )*"
    r"(?:chang|edit|modifi|renam|updat|remov|add|reorder|rais|lower|increas|decreas|resiz)ed "
    r"(?:(?:the|an?|my|our|its) |`)",
    r"(?:after|on|upon) (?:an?|the|my) (?:change|edit) (?:to|of)|mak\w+ an? (?:change|edit)",
    rf"(?:try|tries|tried|trying) to {_EDITS} (?:an?|my|our) |chang\w+ {WORD}{{1,3}}(?:forces|triggers|recreates)",
    r"appl(?:y|ied)[^\n]*\n\W*\d\W+(?:add|set|enable|disable|switch|delete)\b",
    r"(?:changing|editing|modifying|renaming|updating) (?:(?:the|an?|my|our|its) |`|\w+_\w)",
    r"should(?: not|n't) (?:force|require|trigger|cause) (?:\w+ )?(?:replac|re-?creat|new)",
    r"\d\. (?:change|edit|modify|rename|update|remove|increase|decrease) |\d\. set \S+ to ",
    r"(?:i|we) (?:then |just |have |had )*(?:swapped|switched|bumped|dropped|deleted|moved|enabled|disabled|turned) ",
    r"(?:chang|edit|updat|increas|decreas|rais|lower|resiz|scal)\w* \S+ (?:\S+ )?from \S+ to |on purpose|deliberately",
    rf"(?:should|could|ought to) be {WORD}{{1,2}}in.place|expected behaviou?r\W*an? in.place",
    r"(?:an?|any) (?:edit|change) (?:of|to|in) (?:the |an? |`|\w+_\w)",
    r"(?:manual|by hand|out.of.band)\w* ... (?:chang|edit|delet)|(?:chang|edit|delet)\w* ... (?:manually|by hand)",
)
# The plan that follows an applied edit is no longer that edit's.
RUNS_AFTER_EDIT = Phrases(rf"(?:{EDIT.pattern})(?s:.)*\b(?:{_APPLY_THEN_RUN}|{_APPLY_SUCCEEDS})")


def describes_recurrence(prose: str) -> bool:
    return ON_EACH_RUN.is_in(prose) or (RECURS.is_in(prose) and not UPON_EDIT.is_in(prose))


def says_it_recurs(prose: str) -> bool:
    return PERPETUAL.is_in(prose) or describes_recurrence(prose)


# What a rule can ask about the prose, by name.
TOPICS = {
    "recurrence": lambda prose: says_it_recurs(prose) or EACH_RUN.is_in(prose),
    "upgrade": AFTER_UPGRADE.is_in,
    "import": AFTER_IMPORT.is_in,
    "outside-writer": OUTSIDE_WRITER.is_in,
    "alternation": ALTERNATION.is_in,
    "unknown-values": Phrases("known after apply").is_in,
    "order": ORDER.is_in,
    "edit": EDIT.is_in,
    "left-unset": LEFT_UNSET.is_in,
    "not-returned": NOT_RETURNED.is_in,
    "masked": MASKED.is_in,
    "remote-unchanged": REMOTE_UNCHANGED.is_in,
}
