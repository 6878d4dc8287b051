"""What the reporter's words say. The patterns are lower case and run on RE2, in time linear in the text."""

from bot.terraform.syntax.searching import Phrases

WORD = r"(?:\S*[^\s.!?] )"  # any that does not end the sentence
NOT = r"(?:not|\w+n't|never)"
_RUN = r"`?(?:terraform |tofu |tf |terragrunt )?(?:plan|apply|applies|run|preview|execution|refresh|deploy)"
_DIFF = r"(?:diff|drift|change|update|plan|modif|re-?creat|replac|in-place)"
_CHANGE = r"(?:diff|drift|chang|updat|modif|re-?(?:creat|add|order)|replac|in-place|remov|destroy|add[se]|created)"
_EACH_RUN = rf"(?:every|each|subsequent|consecutive) (?:\w+ )?(?:time (?:\w+ ){{0,2}})?{_RUN}"
_EACH_TIME = r"(?:(?:every|each)\s?(?:single )?time|all the time|over and over|again and again)"
_LASTING = r"(?:permanent|persistent|constant|continuous|continual|recurring|repeated)"
_EDITS = r"(?:chang|edit|modif|renam|updat|add|remov|switch|resiz|increas|decreas|enabl|disabl|toggl|bump|reorder)\w*"

# Names for a diff that comes back.
PERPETUAL = Phrases(
    rf"perma-?\s?(?:diff|drift)|(?:non-?\s?|{NOT} )idempotent",
    rf"(?:perpetual|endless|infinite|phantom|spurious|never-?\s?ending|{_LASTING}ly)\w* {WORD}{{0,2}}"
    rf"(?:{_DIFF}|show|want|report|detect)",
    # A persistent disk or a recurring schedule is a thing, and its update an ordinary one.
    rf"{_LASTING} (?:{WORD}{{0,2}}(?:diffs?\b|drift)|{_DIFF})",
    rf"{_DIFF}\w* loop|(?:diff|drift|change)s? (?:\w+ )?persists?\b|{NOT} (?:\w+ )?(?:converg|settl)",
    rf"{_DIFF}\w* ... (?:for\s?ever|never (?:ends|stops|goes away))|never stops? ... {_CHANGE}",
    r"non-?\s?empty plan|plan (?:is|was) (?:not|never) (?:empty|clean)",
)
ON_EACH_RUN = Phrases(
    rf"{_EACH_RUN}\w* ... (?:{_CHANGE}|again\b|(?:show|ha[sv]e?|print)\w* (?:this|it)\b)",
    rf"(?:{_CHANGE}|(?:comes?|is) back|this shows)\w* ... {_EACH_RUN}",
)
# These may also be about an edit: "every time I change the name, it is replaced".
RECURS = Phrases(
    rf"{_EACH_TIME} ... {_CHANGE}|{_CHANGE}\w* ... {_EACH_TIME}",
    rf"always {WORD}{{0,4}}{_CHANGE}|{_CHANGE}\w* (?:is|are) always",
    rf"(?:keeps?|kept) (?:on )?(?:\w+ing {WORD}{{0,3}})?{_CHANGE}",
    r"(?:always|keeps?(?: on)?|kept) (?:show|want|detect|report|appear|com|plan|mark|tr[yi]|flag|forc)",
    rf"{NOT} {WORD}{{0,3}}(?:go away|stay|stick)",
)
# Beside a plan, these say that it came without being asked for. Alone they say nothing.
UNPROMPTED = Phrases(
    RECURS.pattern,
    # A later run.
    rf"{_EACH_RUN}|(?:whenever|however often) {WORD}{{0,3}}{_RUN}|(?:second|2nd|next|another|later|re-?)\s?{_RUN}",
    rf"{_RUN}\w*`? {WORD}{{0,3}}(?:again|twice|once more|a second time)|same (?:diff|change)\b",
    rf"after {WORD}{{0,3}}`?(?:appl|creation) ... (?:diff|plan|show|want)",
    r"after (?:\w+ ){0,2}(?:success\w*|first|initial) `?appl|(?:right|straight|immediately|even) after ... appl",
    r"appl(?:y|ied)\W*\n\W*\d\W+(?:run\W+)?(?:terraform |tofu )?(?:plan|apply)\b",
    r"appl(?:y|ying|ied)\b[^\n]{0,40}\bthen (?:run )?`?(?:terraform |tofu )?plan\b",
    # No edit.
    r"(?:no|without(?: any)?|not? \w+ any) (?:\w+ )?(?:change|diff|drift|update|modification|edit)s?\b",
    r"nothing (?:\w+ ){0,2}(?:chang|differ|to (?:do|apply))|(?:chang|touch|did)\w* nothing",
    r"(?:config|code)\w* (?:\w+ ){0,2}(?:unchanged|untouched)|(?:unchanged|untouched) (?:config|code)",
    rf"{NOT} (?:been )?(?:chang|modif|edit|touch)\w* anything",
    r"(?:has|have|was)(?: not|n't) (?:been )?(?:changed|edited)",
    r"(?:empty|clean) (?:\w+ )?plan|plans? ... (?:be|is|are) (?:empty|clean)",
    rf"{_CHANGE}\w* ... (?:al)?though ... already",
    rf"(?:needless|pointless|unnecessar|unwanted|false)\w* {WORD}{{0,2}}(?:diff|change|update)|churn",
)
# "Each time", in scripts where RE2 knows no word boundary.
EACH_TIME_IN_OTHER_SCRIPTS = Phrases("每次|毎回", whole_words=False)
AFTER_UPGRADE = Phrases(
    rf"(?:upgrad|bump|migrat)\w* {WORD}{{0,4}}(?:provider|`?v\d|\d+\.(?:x|\d+\.\d))",
    r"provider (?:upgrade|update|bump)",
    r"(?:after|starting (?:with|from|in)|as of) (?:version |release |provider )?`?v?\d+\.\d",
    r"(?:updat|mov|switch|go)\w* (?:the |our |to )?(?:\w+ )?(?:provider\b|(?:from|to) (?:version )?`?v\d)",
    r"(?:after|since) (?:the |an? )?upgrad|since (?:version |release |provider )?`?v?\d+\.\d",
)
AFTER_IMPORT = Phrases(r"after (?:\w+ ){0,2}`?import|imported|importing|(?:terraform|tofu) import|import block")
REQUEST = Phrases(r"feature request\b|solution you'd like|would be (?:\w+ )?(?:nice|good|great|useful|helpful)")
# Text that quotes an error without having met it.
ABOUT_AN_ERROR = Phrases(
    rf"{REQUEST.pattern}|enhancement|proposal|use.?cases?\b|{NOT} (?:yet applied|applied (?:\w+ )?yet)",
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
    r"(?:added|set|injected|managed|deployed|scaled) (?:\w+ )?(?:externally|outside (?:of )?terraform)",
    rf"deploy\w* {WORD}{{0,7}}(?:with|via|using|through) (?:the |our )?(?:`[^`t]|cli\b|ci\b|pipeline)",
)
ALTERNATION = Phrases(
    r"alternat(?:es?|ing|ely)\b|flip.?flop|back and forth|every (?:other|second) (?:run|apply|plan|time)",
    r"fight(?:s|ing)?\b|one (?:apply|run) ... (?:the )?next",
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
    rf"{NOT} (?:\w+ )?(?:appl(?:y|ied)|updated|changed|sent|made|set|reflected) (?:in|on|to) (?:the )?{_SERVICE}",
    r"(?:cannot|can't|unable to|impossible to) (?:be )?(?:clear|unset|disabl|switch off|turn off)",
    rf"(?:has|have|had) no effect|{NOT} (?:\w+ )?takes? effect|silently (?:ignor|drop)|nothing happens",
    rf"(?:change|update|value|setting)s? (?:is|are|was|gets?) (?:ignored|{NOT} (?:sent|applied|made))",
)
# The words of recurrence, in a name, a denial or a figure of speech.
NOT_A_COMPLAINT = Phrases(
    r"drift[\s_-](?:detection|detector|remediation|check|job)|(?:not|\w+n't|never|no|to) detect\w* (?:\w+ )?drift",
    rf"drift (?:is |was )?{NOT} (?:\w+ )?detected",
    r"(?:not|isn't) an? (?:perpetual|permanent|perma-?\s?diff)",
    rf"(?:hangs?|hanging|stuck|waits?|waiting|takes?|taking|runs?|running) {WORD}{{0,2}}for\s?ever",
)
# What a title says that the issue is about. In the body, these words are too common to tell.
TITLE_OF_REQUEST = Phrases(r"\A\W*(?:feat|feature|allow|support)\b|enhancement|proposal", whole_words=False)
TITLE_OF_FAILURE = Phrases(r"(?:fail(?:s|ed|ure)|errors?|rejected|crash\w*|timeouts|slow)\b")
TITLE_OF_DIFF = Phrases(r"drift", AFTER_UPGRADE.pattern)
# A failure without Terraform's own "Error:", or a secret that the plan shows.
OTHER_COMPLAINT = Phrases(
    r"(?:clear|plain)\s?-?text|(?:marked|should be) (?:as )?`?sensitive|tim(?:es|ed|ing) out|hangs\b",
    rf"(?:secret|password|token|key|credential)s? {WORD}{{0,2}}(?:visible|printed|exposed|leak)",
    r"(?:fails?|failed|failing) with|(?:status|code|http|error|returns?|answers?|with an?)\W+[45]\d\d\b",
    rf"(?:again|retry\w*|second (?:run|apply)) {WORD}{{0,5}}(?:works|succeeds)\b",  # so the first run had failed
)
UPON_EDIT = Phrases(
    rf"(?:time|when|whenever|if) (?:(?:i|we|you) (?:\w+ly |just |try to )?{_EDITS}|{_EDITS}ing) ",
    rf"(?m:^){_EDITS}ing |after {_EDITS}ing (?:the|an?|my|our) ",
)
EDIT = Phrases(
    UPON_EDIT.pattern,
    r"(?:i|we|then|and) (?:then |just |have |only )*"
    r"(?:chang|edit|modifi|renam|updat|remov|add|reorder|rais|lower|increas|decreas|resiz)ed "
    r"(?:only )?(?:(?:the|an?|my|our|its) |`)",
    r"(?:after|on|upon) (?:an?|the|my) (?:change|edit) (?:to|of)|(?:an?|any) edit (?:of|to|in) ",
    rf"(?:try|tries|tried|trying) to {_EDITS} (?:an?|my|our) |chang\w+ {WORD}{{1,3}}(?:forces|triggers|recreates)",
    r"(?:changing|editing|modifying|renaming|updating) (?:(?:the|an?|my|our|its) |`|\w+_\w)",
    r"\d\. (?:change|edit|modify|rename|update|remove|increase|decrease) |\d\. set \S+ to ",
    r"appl(?:y|ied)[^\n]*\n\W*\d\W+(?:add|set|enable|disable|switch|delete)\b",
    r"should(?: not|n't) (?:force|require|trigger|cause) (?:\w+ )?(?:replac|re-?creat|new)",
    rf"(?:should|could) be {WORD}{{1,2}}in.place",
    r"(?:manual|by hand)\w* ... (?:chang|edit|delet)|(?:chang|edit|delet)\w* ... (?:manually|by hand)",
)


def says_it_recurs(prose: str) -> bool:
    return PERPETUAL.is_in(prose) or ON_EACH_RUN.is_in(prose) or (RECURS.is_in(prose) and not UPON_EDIT.is_in(prose))


_ON_REPEAT = Phrases(_EACH_RUN, _EACH_TIME, rf"(?:whenever|however often) {WORD}{{0,3}}{_RUN}")
# What a rule can ask about the prose, by name.
TOPICS = {
    "recurrence": lambda prose: says_it_recurs(prose) or _ON_REPEAT.is_in(prose),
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
