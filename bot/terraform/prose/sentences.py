"""The reporter's own sentences, apart from the code and output around them."""

import re

from bot.terraform.limits import MAX_PROSE_CHARACTERS
from bot.terraform.unwrapping.output import Output

_FENCE = re.compile(r"(?:```|~~~)[`~]*+([\w+-]{0,20})$")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
# From one of these to the end of the paragraph is Terraform's.
_MESSAGE = re.compile(
    r"Error: [A-Z]|Warning: |When expanding the plan|When applying changes to(?= \S+,| \S++$|$)"
    r"|This is a bug in |Provider \"|After the apply op|An unexpected error was"
    r"|Terraform (?:used the|will perform|detected the|has compared)"
    r"|OpenTofu (?:used the|will perform)|An execution plan has|Note: (?:You didn|Objects have)|Refreshing Terraform"
    r"|The plugin encountered|Received (?:unknown|null) value|Unless you have made|cty\.[A-Z]|panic: |goroutine \d"
    r"|Terraform does not automatically|Step \d\S*+ error|After applying this|No changes\. (?:Your|Infra)"
    r"|Mismatch reason: "
)
# A line of code, a plan, a log or a checklist: `size = 1`, `},`, `resource "a" "b" {`, `a.b: Creating...`, `- [x]`.
_CODE = re.compile(
    r"(?:[-+~] ++)?(?:[\w.\"-]++ *+(?::?=[ >]|\{$)|[}\])]++[,)]?(?:$| ->)|\"|\w++ \"[^\"]*+\"(?: \"[^\"]*+\")? *+\{)"
    r"|# \(|# \S++ (?:will|must|has) |~ |-/\+|<= |=== |--- [A-Z]|Plan: \d|Apply complete|func[ (]|\d{4}[-/]\d\d[-/]\d\d"
    r"|[a-z]\S*+(?<=:) (?:Refreshing|Still|Creat|Modif|Destr|Read)|[a-z]\S*+(?<=:) ++[\"<]|[-*] \[[ xX]\]"
)


def read_prose(output: Output) -> str:
    text = _COMMENT.sub("", output.text) if "<!--" in output.text else output.text
    kept: list[str] = []
    in_message = False
    for line in _outside_fences(text.split("\n")):
        in_message = in_message and bool(line) and not line.startswith("##")
        if in_message or (line and _CODE.match(line)):
            continue
        if message := _MESSAGE.search(line):
            # Quoted in a sentence, it ends with that sentence's line.
            in_message = line.count("`") < 2
            line = line[: message.start()] if in_message else line
        kept.append(line)
    prose = re.sub(r"\n\n\n+", "\n\n", "\n".join(kept)).strip()
    if output.budget.allows(len(prose) - 1, MAX_PROSE_CHARACTERS):
        return prose
    return f"{prose[: MAX_PROSE_CHARACTERS // 2]}\n\n{prose[-MAX_PROSE_CHARACTERS // 2 :]}"


def _outside_fences(lines: list[str]) -> list[str]:
    """If any fence is left open, the others cannot be paired either, and lines are judged by their look alone."""
    kept: list[str] = []
    is_open = False
    for line in lines:
        if line[:3] in ("```", "~~~") and (fence := _FENCE.match(line)):
            if is_open and fence[1]:
                break
            is_open = not is_open
            kept.append("")
        elif not is_open:
            kept.append(line)
    if is_open:
        return ["" if _FENCE.match(line) else line for line in lines]
    return kept
