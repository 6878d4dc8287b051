"""The difference that a test prints when an imported state is not the one before."""

import re
from dataclasses import replace

from bot.terraform.addresses import read_address
from bot.terraform.collector import Collector
from bot.terraform.flatmaps import flat_changes
from bot.terraform.output import Output
from bot.terraform.report import Change, Reason, Report, Signature
from bot.terraform.strings import QUOTED, phrase, unescape
from bot.terraform.values import Hidden, Text, Value

_LONGEST_KEY = 600
_HEADLINE = phrase(
    r"attributes not equivalent(?:\. difference is shown below)?"
    r"(?:\. (?:top is actual|the - symbol indicates))?"
)
_HEADLESS = phrase(r"top is actual, bottom is expected|symbol indicates attributes missing after import")
_NOT_NO_OP = phrase(r"importing resource (\S{1,600}): expected a no-op import operation")
_END = re.compile(r"--- (?:FAIL|PASS)|=== [A-Z]|\nFAIL")
_DUMP = re.compile(r"\(map\[string\]string\)")
_LENGTH = r"\(string\) (?:\(len=\d++\) )?"
_DUMP_ENTRY = phrase(rf"{_LENGTH}({QUOTED}): (?:{_LENGTH}({QUOTED}))?")
_DIFF_ENTRY = re.compile(
    rf'(?<!\S)([-+])?(?:[^\S\n]|\\t){{0,40}}+("[^"\n]{{1,{_LONGEST_KEY}}}"):\s*+({QUOTED}|`[^`\n]*+`)?'
)


def read_import_differences(output: Output) -> list[Report]:
    if "import" not in output.folded and "equivalent" not in output.folded and "top is" not in output.folded:
        return []
    collector = Collector(output.budget)
    report = Report(Signature.IMPORT_MISMATCH, in_test=True)
    headlines = list(output.find(_HEADLINE)) or list(output.find(_HEADLESS))
    for headline, end in zip(headlines, [*(found.start() for found in headlines[1:]), len(output.text)], strict=False):
        ending = _END.search(output.text, headline.end(), end)
        changes = _changes(output.text[headline.end() : ending.start() if ending else end])
        is_output = bool(changes) or "difference" in headline[0] or "error" in output.line_before(headline.start())
        collector.add(replace(report, prose_only=not is_output), (), changes or [Change(Reason.UNSTATED)])
    for found in output.find(_NOT_NO_OP):
        address = read_address(output.text, found.start(1), found.end(1))
        collector.add(
            replace(address.report(Signature.IMPORT_MISMATCH), in_test=True),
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
    for sign, key, value in _DIFF_ENTRY.findall(difference.partition("\n}")[0]):
        if sign != "+":
            before[unescape(key[1:-1])] = _value(value)
        if sign != "-":
            after[unescape(key[1:-1])] = _value(value)
    return before, after


def _value(quoted: str) -> Value:
    if not quoted:
        return Hidden()
    return Text(quoted[1:-1] if quoted.startswith("`") else unescape(quoted[1:-1]))
