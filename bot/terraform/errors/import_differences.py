"""The difference that a test prints when an imported state is not the one before."""

import re
from dataclasses import replace

from bot.terraform.collector import Collector
from bot.terraform.family import Family
from bot.terraform.report import Change, Reason, Report, Signature
from bot.terraform.syntax.addresses import read_address
from bot.terraform.syntax.flatmaps import flat_changes
from bot.terraform.syntax.literals import QUOTED, unescape
from bot.terraform.syntax.searching import Phrases, phrase, up_to_next
from bot.terraform.unwrapping.output import Output
from bot.terraform.values import Hidden, Text, Value

IMPORT_MISMATCH = Signature("import-mismatch")

_LONGEST_KEY = 600
_HEADLINE = phrase(
    r"attributes not equivalent(?:\. difference is shown below)?"
    r"(?:\. (?:top is actual|the - symbol indicates))?"
)
_HEADLESS = phrase(r"top is actual, bottom is expected|symbol indicates attributes missing after import")
_NOT_NO_OP = phrase(r"importing resource (\S{1,600}): expected a no-op import operation")
_END = re.compile(r"--- (?:FAIL|PASS)|=== [A-Z]|\nFAIL|(?<=[,}])\n```")
_DUMP = re.compile(r"\(map\[string\]string\)")
_LENGTH = r"\(string\) (?:\(len=\d++\) )?"
# `(string) (len=4) "size": (string) (len=1) "2"`
_DUMP_ENTRY = phrase(rf"{_LENGTH}({QUOTED}): (?:{_LENGTH}({QUOTED}))?")
_PIECE = re.compile(rf"{QUOTED}|`[^`\n]*+`")
# A value is taken whole, cut off or not, so that the keys of a JSON document in it never pass for attributes.
# `- "size": "2"`, `"body": strings.Join({…}, "")` or `"body": ("""…""")`; the `}` that ends the map; or a stray piece.
_DIFF_ENTRY = re.compile(
    rf'(?<!\S)(?:(?P<sign>[-+])(?:[^\S\n]|\\t){{0,40}}+)?(?P<key>"[^"\n]{{1,{_LONGEST_KEY}}}"):\s*+'
    r'(?:(?:strings\.Join\(\{|string\(\n)(?P<pieces>(?s:.*?))(?:\n\},\s"[^"\n]*+"\)|\n\),|\Z)|'
    r'\([\s+-]*+"""(?P<lines>(?s:.*?))(?:"""|\Z)'
    rf"|(?P<value>{_PIECE.pattern}|`[^`]*+`(?=,))|[^\n]*+)|(?P<end>\n\}})|`[^`\n]*+`?"
)


def read_import_differences(output: Output) -> list[Report]:
    collector = Collector(output.budget)
    report = Report(IMPORT_MISMATCH, in_test=True)
    headlines = list(output.find(_HEADLINE)) or list(output.find(_HEADLESS))
    for headline, end in up_to_next(headlines, len(output.text)):
        ending = _END.search(output.text, headline.end(), end)
        changes = _changes(output.text[headline.end() : ending.start() if ending else end])
        is_output = bool(changes) or "difference" in headline[0] or "error" in output.line_before(headline.start())
        collector.add(replace(report, prose_only=not is_output), (), changes or [Change(Reason.UNSTATED)])
    for found in output.find(_NOT_NO_OP):
        address = read_address(output.text, found.start(1), found.end(1))
        collector.add(
            replace(address.report(IMPORT_MISMATCH), in_test=True),
            address.instance,
            [Change(Reason.UNSTATED)],
        )
    return collector.reports()


def _changes(difference: str) -> list[Change]:
    before, after = _dumps(difference) if _DUMP.search(difference) else _diff(difference)
    return list(flat_changes(before, after).values())


def _dumps(difference: str) -> tuple[dict[str, Value], dict[str, Value]]:
    """Older SDKs print the imported attributes, then the earlier ones, which a cut-off paste leaves unseen."""
    after, *before = (
        {unescape(key[1:-1]): _value(value) for key, value in _DUMP_ENTRY.findall(dump) if len(key) < _LONGEST_KEY}
        for dump in _DUMP.split(difference, maxsplit=3)[1:3]
    )
    return before[0] if before else dict.fromkeys(after, Hidden()), after


def _diff(difference: str) -> tuple[dict[str, Value], dict[str, Value]]:
    before: dict[str, Value] = {}
    after: dict[str, Value] = {}
    for entry in _DIFF_ENTRY.finditer(difference):
        if entry["end"]:
            break
        if not entry["key"]:
            continue
        for side, without in ((before, "+"), (after, "-")):
            if entry["sign"] != without:
                long = entry["pieces"] or entry["lines"]
                side[unescape(entry["key"][1:-1])] = _long_value(entry, without) if long else _value(entry["value"])
    return before, after


def _long_value(entry: re.Match[str], without: str) -> Value:
    """One side of a string that is itself shown as a difference, in pieces or by line."""
    lines = [line for line in (entry["pieces"] or entry["lines"]).split("\n") if not line.startswith(without)]
    lines = [line.lstrip("+-").strip() for line in lines]
    is_shortened = any(line.startswith("... //") for line in lines)
    if entry["lines"]:
        return Text("\n".join(filter(None, lines)), cut_off=is_shortened, rewrapped=True)
    pieces = (piece[0] for line in lines if (piece := _PIECE.match(line)))
    return Text("".join(map(_unquoted, pieces)), cut_off=is_shortened)


def _value(quoted: str | None) -> Value:
    return Text(_unquoted(quoted)) if quoted else Hidden()


def _unquoted(quoted: str) -> str:
    return quoted[1:-1] if quoted.startswith("`") else unescape(quoted[1:-1])


FAMILIES = (
    Family(
        IMPORT_MISMATCH,
        "state differs after import",
        marks=("not equivalent|top is actual|after import|no-op import",),
        readers=(read_import_differences,),
        described_as=Phrases("importstateverify (?:steps? |tests? )?(?:fail|mismatch)"),
    ),
)
