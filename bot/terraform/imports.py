"""The difference that a test prints when an imported state is not the one before."""

import re
from dataclasses import replace

from bot.terraform.addresses import read_address
from bot.terraform.collector import Collector
from bot.terraform.output import Output
from bot.terraform.paths import flat_path
from bot.terraform.report import Change, Reason, Report, Signature
from bot.terraform.strings import QUOTED, phrase, unescape
from bot.terraform.values import Hidden, Null, Text, Value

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
_DIFF_ENTRY = re.compile(rf'(?<!\S)([-+])?(?:[^\S\n]|\\t){{0,40}}+("[^"\n]{{1,600}}"):\s*+({QUOTED}|`[^`\n]*+`)?')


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
    before, after, missing = _dumps(difference) if _DUMP.search(difference) else _diff(difference)
    keys = dict.fromkeys([*before, *after])
    changed = [key for key in keys if before.get(key) != after.get(key)]
    # A count says nothing more when the elements are shown.
    parents = {key[:dot] for key in changed if key[-1:] not in "#%" for dot in _dots(key)}
    return [
        Change(Reason.VALUE_CHANGED, flat_path(key, keys), before.get(key, missing), after.get(key, Null()))
        for key in changed
        if not (key.endswith((".#", ".%")) and key[:-2] in parents)
    ]


def _dots(key: str) -> list[int]:
    return [number for number, character in enumerate(key[:600]) if character == "."]


def _dumps(difference: str) -> tuple[dict[str, Value], dict[str, Value], Value]:
    """Older SDKs print the imported attributes, then the earlier ones, which a cut-off paste leaves unseen."""
    dumps = [
        {unescape(key[1:-1]): _value(value) for key, value in _DUMP_ENTRY.findall(dump)}
        for dump in _DUMP.split(difference, maxsplit=3)[1:3]
    ]
    return (dumps[1], dumps[0], Null()) if len(dumps) == 2 else ({}, dumps[0], Hidden())


def _diff(difference: str) -> tuple[dict[str, Value], dict[str, Value], Value]:
    before: dict[str, Value] = {}
    after: dict[str, Value] = {}
    for sign, key, value in _DIFF_ENTRY.findall(difference.partition("\n}")[0]):
        if sign != "+":
            before[unescape(key[1:-1])] = _value(value)
        if sign != "-":
            after[unescape(key[1:-1])] = _value(value) if sign or value else Text("", cut_off=True)
    return before, after, Null()


def _value(quoted: str) -> Value:
    if not quoted:
        return Hidden()
    return Text(quoted[1:-1] if quoted.startswith("`") else unescape(quoted[1:-1]))
