"""Any diagnostic, as its summary and its detail. Only a repository's own rules explain these."""

import re
from dataclasses import replace

from bot.terraform.any_message import SOURCE_CONTEXT
from bot.terraform.family import Family
from bot.terraform.limits import MAX_REPORTS
from bot.terraform.report import Change, Diagnostic, Reason, Report, Signature
from bot.terraform.syntax.addresses import read_source_context
from bot.terraform.syntax.searching import up_to_next
from bot.terraform.unwrapping.output import Output

OTHER_ERROR = Signature("other-error")

_REACH = 3000  # from a headline to the end of its detail
_HEADLINE = re.compile(r"^[`│╷| ]{0,6}+(Error|Warning): ", re.MULTILINE)
_CLOSING = re.compile(r"╵|</pre>|</code>|(?<!`)`(?:Error|Warning): [^`\n]*+(?=`)")
_OF_A_PROVIDER = re.compile(r'\nwith provider\["(?:[^"/\n]*+/)*+([^"/\n]*+)"')
_END = re.compile(r"```|~~~|\n(?:=== |--- FAIL|#{1,6} )")


def may_hold_diagnostic(text: str) -> bool:
    return "Error: " in text or "Warning: " in text or '"diagnostic"' in text


def with_ends_marked(text: str) -> str:
    """Stripping the margins would lose the end of a box, tag or code span, and the next words would read as detail."""
    return _CLOSING.sub(r"\g<0>```", text)


def read_diagnostics(output: Output) -> list[Report]:
    text, reports = output.text, dict[Report, None]()
    for headline, following in up_to_next(list(_HEADLINE.finditer(text)), len(text)):
        end = min(following, headline.end() + _REACH)
        end = found.start() if (found := _END.search(text, headline.end(), end)) else end
        summary, *lines = text[headline.end() : end].split("\n")
        words = " ".join((summary, *(line for line in lines if not SOURCE_CONTEXT.match(line)))).split()
        said = Diagnostic(summary.strip(), " ".join(words), is_error=headline[1] == "Error")
        address = read_source_context(text, headline.end(), end)
        provider = blamed[1] if (blamed := _OF_A_PROVIDER.search(text, headline.end(), end)) else None
        report = address.report(OTHER_ERROR)
        reports[replace(report, provider=provider, changes=(Change(Reason.UNSTATED),), diagnostic=said)] = None
        if len(reports) == MAX_REPORTS:
            break
    return [one for one in reports if one.diagnostic and one.diagnostic.is_error] or list(reports)


# It has no marks and no reader, since the diagnostics are read only for those who ask. A maintainer's own rule leads.
FAMILIES = (Family(OTHER_ERROR, "other error", rank=4),)
