"""The lines that `go test` prints, also behind a margin or as `-json` events."""

import re
from collections.abc import Iterator

from bot.terraform.limits import MAX_LINES
from bot.terraform.syntax.literals import unescape
from bot.terraform.unwrapping.cleaning import COLOUR

NAME = r"(?:Test|Example|Fuzz)[^\s\x1b]{0,299}+"
CRASH = ("panic: ", "fatal error: ")
# The end of a package's output, in any runner's words; and in Go's own, which say more.
PACKAGE_END = re.compile(r"(?:FAIL|PASS|ok)(?:\s*+$|\s++\S++\s++[\d(\[])")
PACKAGE_RESULT = re.compile(
    r"\b(?P<result>FAIL|ok)[ \t]++(?P<package>[\w./~+-]{1,200}+)[ \t]++"
    r"(?:\d[\d.]*+s|\(cached\)|(?P<unbuilt>\[(?:build|setup) failed\]))"
)
# gotestsum writes `=== FAIL: PACKAGE NAME`.
_BANNER = re.compile(
    r"(?:=== (?P<step>RUN|PAUSE|CONT|NAME)|(?:---|===) (?P<result>FAIL|PASS|SKIP):"
    rf"(?: (?P<package>\S{{1,200}}+)(?= Test))?) ++(?P<test>{NAME})"
)
_EVENT_FIELD = re.compile(r'"(Action|Package|Test|Output|FailedBuild)": ?"((?:[^"\\]++|\\.)*+)')
_IS_EVENT = re.compile(r'"Action": ?"[a-z]')
_LOG_START = re.compile(
    r"(?<![\w-])(?:[\w-]++\.go:\d++: )?(Step \d++(?:/\d++)? error)|(?<![\w-])[\w-]+_test\.go:\d++: "
)
_WIDEST_MARGIN = 240


def banner_in(line: str) -> re.Match[str] | None:
    return _BANNER.search(line, 0, _WIDEST_MARGIN + 320) if "== " in line or "-- " in line else None


def _log_start_in(line: str) -> re.Match[str] | None:
    return _LOG_START.search(line, 0, _WIDEST_MARGIN + 320) if "Step " in line or "_test.go:" in line else None


def first_margin(text: str) -> int | None:
    """The width of what a CI system puts before each line. None if the text is no output of `go test`."""
    if '"Action"' in text and _IS_EVENT.search(text):
        return 0
    first = _BANNER.search(text) if "=== " in text or "--- " in text else None
    if "FAIL" in text:
        first = PACKAGE_RESULT.search(text, 0, first.start() if first else len(text)) or first
    if not first:
        return None
    before = text[max(0, first.start() - _WIDEST_MARGIN) : first.start()]
    return width_of(before.replace("\r", "\n").rpartition("\n")[2])


def width_of(before_banner: str) -> int:
    margin = before_banner.rstrip()
    return len(margin) + 1 if margin and "\x1b" not in margin[-8:] else 0


def without_test_output(text: str) -> str:
    """The text less what is shown to be a test's own: from its start to its result, or under one of its log lines."""
    kept: list[str] = []
    started: int | None = None  # how many lines had been kept when a test started
    indent: slice | None = None  # the columns that are blank while a log entry goes on
    is_fenced = False
    for line in text.split("\n"):
        banner = banner_in(line)
        if line.lstrip().startswith(("```", "~~~")):
            is_fenced, started, indent = not is_fenced, None, None
        elif banner and banner["result"] and started is not None:
            del kept[started:]
            started = indent = None
        elif banner or PACKAGE_END.match(line):
            started, indent = len(kept) if banner and banner["step"] and started is None else started, None
        elif indent and not line[indent].strip():
            continue
        elif log := _log_start_in(line):
            margin = width_of(line[: log.start()])
            if log.start() > margin:
                indent = slice(margin, log.start() + 1)
            else:  # a failed step that has lost its indentation ends with its code block
                indent = slice(0, 0) if is_fenced and log[1] else None
            if indent:
                continue
        else:
            indent = None
        kept.append(line)
    return "\n".join(kept)


def plain_lines(text: str) -> Iterator[tuple[str, str]]:
    """Each line as `go test -v` prints it, and its package where `-json` names one."""
    unfinished: dict[tuple[str, str], str] = {}  # `-json` breaks a long line into several events
    speaker: dict[str, str] = {}
    for line in text.replace("\r\n", "\n").replace("\r", "\n").split("\n", 2 * MAX_LINES):
        if '"Action"' not in line or not _IS_EVENT.search(line):
            yield "", line
            continue
        event = dict(_EVENT_FIELD.findall(line))
        package, test = event.get("Package", "-"), unescape(event.get("Test", ""))
        output = COLOUR.sub("", unescape(event.get("Output", "")))
        if event.get("Action") == "fail" and not test:
            output = f"FAIL\t{package}\t{'[build failed]' if 'FailedBuild' in event else '0s'}\n"
        if output.startswith(CRASH):
            speaker[package] = CRASH[0]  # from here on, the test that an event names is a guess
        if speaker.get(package) != CRASH[0] and test:
            if event["Action"] in ("fail", "pass", "skip"):
                output = f"--- {event['Action'].upper()}: {test}\n"
            elif output and speaker.get(package) != test and not _BANNER.search(output):
                yield package, f"=== NAME  {test}"
            speaker[package] = test
        *whole, unfinished[package, test] = (unfinished.get((package, test), "") + output).split("\n")
        if len(unfinished[package, test]) > 100_000:
            whole.append(unfinished.pop((package, test)))
        yield from ((package, part) for part in whole)
    yield from ((package, rest) for (package, _), rest in unfinished.items() if rest)
