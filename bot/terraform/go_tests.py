"""Splits the output of `go test` by test: plain, `-v` with parallel tests interleaved, or `-json`.

Go says whose `t.Log` a line is. It does not know who wrote a log record or a panic, and `-json` only guesses.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.terraform.limits import GAP, MAX_LINES
from bot.terraform.syntax.literals import unescape

_NAME = r"(?:Test|Example|Fuzz)[^\s\x1b]{0,299}+"
# gotestsum writes `=== FAIL: PACKAGE NAME`.
_BANNER = re.compile(
    rf"(?:=== (RUN|PAUSE|CONT|NAME)|(?:---|===) (FAIL|PASS|SKIP):(?: \S{{1,200}}+(?= Test))?) ++({_NAME})"
)
_EVENT_FIELD = re.compile(r'"(Action|Package|Test|Output)": ?"((?:[^"\\]++|\\.)*+)')
_IS_EVENT = re.compile(r'"Action": ?"[a-z]')
_PACKAGE_RESULT = re.compile(r"(?:FAIL|PASS|ok)(?:\s*+$|\s++\S++\s++[\d(\[])")
_RECORD = re.compile(r"(?:\d\S*+ ){0,2}\[(?:TRACE|DEBUG|INFO|WARN|ERROR)\] ")
_RECORD_OWNER = re.compile(rf'\btest_name="?({_NAME})')
_TEST_LOG = re.compile(r"\s*+[\w-]++\.go:\d++: ")
_CRASH = ("panic: ", "fatal error: ")
_TIMED_OUT = "panic: test timed out"
_STILL_RUNNING = re.compile(rf"\s++({_NAME}) \(\d[\w.]*+\)\s*+$")  # Go lists them under that panic
_LOG_START = re.compile(
    r"(?<![\w-])(?:[\w-]++\.go:\d++: )?(Step \d++(?:/\d++)? error)|(?<![\w-])[\w-]+_test\.go:\d++: "
)
_WIDEST_MARGIN = 240
_INDENT = 4  # for each level of subtests


@dataclass(slots=True)
class GoTest:
    name: str
    result: str | None = None  # FAIL, PASS or SKIP; none if the output ends before it does
    lines: list[str] = field(default_factory=list)
    has_log: bool = False


@dataclass(frozen=True, slots=True)
class GoTestRun:
    tests: list[GoTest]
    unowned: list[str]  # log records and panics from a time when several tests ran
    around: list[str]  # what is not the run's at all, such as a reporter's words
    whole: str  # with `-json` undone
    has_stray_panic: bool  # after a failure, but not known to be that test's

    @property
    def failed(self) -> list[GoTest]:
        """Go fails a parent with its subtest; that is one failure."""
        failed = [test for test in self.tests if test.result == "FAIL"]
        parents = {test.name.rpartition("/")[0] for test in failed}
        return [test for test in failed if test.name not in parents or test.has_log]

    @property
    def only_test(self) -> str | None:
        """The name of the one test that printed anything, where the others are its parents."""
        names = [test.name for test in self.tests]
        deepest = max(names, key=len)
        is_one = len(set(names)) == len(names) and all(f"{deepest}/".startswith(f"{name}/") for name in names)
        has_others = self.has_stray_panic or any(test.has_log for test in self.tests if test.name != deepest)
        return deepest if is_one and not has_others else None


def split_by_test(text: str) -> GoTestRun | None:
    """None if the text names no test."""
    first = _BANNER.search(text) if "=== " in text or "--- " in text else None
    if not first and not ('"Action"' in text and _IS_EVENT.search(text)):
        return None
    before = text[max(0, first.start() - _WIDEST_MARGIN) : first.start()] if first else ""
    splitter = _Splitter(_width_of(before.rpartition("\n")[2]))
    lines = [splitter.take(package, line) for package, line in _lines(text)]
    splitter.file_record()
    if not splitter.tests:
        return None
    tests = list(splitter.tests.values())
    return GoTestRun(tests, splitter.unowned, splitter.around, "\n".join(lines), splitter.has_stray_panic)


def without_test_output(text: str) -> str:
    """The text less what is shown to be a test's own: from its start to its result, or under one of its log lines."""
    kept: list[str] = []
    started: int | None = None  # how many lines had been kept when a test started
    indent: slice | None = None  # the columns that are blank while a log entry goes on
    is_fenced = False
    for line in text.split("\n"):
        banner = _BANNER.search(line, 0, _WIDEST_MARGIN + 320) if "== " in line or "-- " in line else None
        if line.lstrip().startswith(("```", "~~~")):
            is_fenced, started, indent = not is_fenced, None, None
        elif banner and banner[2] and started is not None:
            del kept[started:]
            started = indent = None
        elif banner or _PACKAGE_RESULT.match(line):
            started, indent = len(kept) if banner and banner[1] and started is None else started, None
        elif indent and not line[indent].strip():
            continue
        elif log := _LOG_START.search(line, 0, _WIDEST_MARGIN + 320):
            margin = _width_of(line[: log.start()])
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


def _lines(text: str) -> Iterator[tuple[str, str]]:
    """Each line as `go test -v` prints it, and its package where `-json` names one."""
    unfinished: dict[tuple[str, str], str] = {}  # `-json` breaks a long line into several events
    speaker: dict[str, str] = {}
    for line in text.replace("\r\n", "\n").replace("\r", "\n").split("\n", 2 * MAX_LINES):
        if '"Action"' not in line or not _IS_EVENT.search(line):
            yield "", line
            continue
        event = dict(_EVENT_FIELD.findall(line))
        package, test = event.get("Package", "-"), unescape(event.get("Test", ""))
        output = unescape(event.get("Output", ""))
        if output.startswith(_CRASH):
            speaker[package] = _CRASH[0]  # from here on, the test that an event names is a guess
        if speaker.get(package) != _CRASH[0] and test:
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


@dataclass(slots=True)
class _Package:
    number: int
    current: GoTest | None = None  # named by the last banner
    running: dict[str, GoTest] = field(default_factory=dict)
    is_indented: bool = False  # the current test's lines are
    banner_indent: int = 0
    has_crashed: bool = False
    has_timed_out: bool = False


class _Splitter:
    def __init__(self, margin: int) -> None:
        self.tests: dict[tuple[int, str], GoTest] = {}  # two packages may have tests of one name
        self.unowned: list[str] = []
        self.around: list[str] = []
        self.has_stray_panic = False
        self._packages: dict[str, _Package] = {}
        self._count = 0
        self._margin = margin  # the width of what a CI system puts before each line
        self._record: tuple[_Package, list[str]] | None = None
        self._target = self.around

    def take(self, name: str, line: str) -> str:
        """Give the line to whoever printed it, and return it."""
        package = self._packages.get(name) or self._begin(name)
        banner = _BANNER.search(line, 0, _WIDEST_MARGIN + 320) if "== " in line or "-- " in line else None
        own = line[self._margin :]
        if banner:
            self._announce(package, banner)
        elif line.lstrip().startswith("```") or _PACKAGE_RESULT.match(own):
            self.file_record()
            package.current, self._target = None, self.around
            if not name and _PACKAGE_RESULT.match(own):
                self._begin(name)
            self.around.append(line)
        elif line == GAP:
            self._target.append(line)
        else:
            self._owner_of(package, own).append(line)
        return line

    def file_record(self) -> None:
        """The test framework's records name their test, but often only at their end."""
        if not self._record:
            return
        (package, lines), self._record = self._record, None
        named = _RECORD_OWNER.search("\n".join(lines))
        owner = self._test(package, named[1].rstrip('"')) if named else _only_running(package)
        (owner.lines if owner else self.unowned).extend(lines)

    def _begin(self, name: str) -> _Package:
        self._count += 1
        self._packages[name] = _Package(self._count)
        return self._packages[name]

    def _test(self, package: _Package, name: str) -> GoTest:
        return self.tests.setdefault((package.number, name), GoTest(name))

    def _announce(self, package: _Package, banner: re.Match[str]) -> None:
        self.file_record()
        test = package.current = self._test(package, banner[3])
        self._margin = _width_of(banner.string[: banner.start()])
        package.banner_indent = banner.start() - self._margin
        package.is_indented = package.has_crashed = False
        if banner[1] in ("RUN", "CONT"):
            package.running.pop(test.name.rpartition("/")[0], None)
            package.running[test.name] = test
        elif banner[1] != "NAME":
            package.running.pop(test.name, None)
        if banner[2] and test.result != "FAIL":  # a test that fails once in several runs has failed
            test.result = banner[2]
        self._target = test.lines
        test.lines.append(banner.string)

    def _owner_of(self, package: _Package, line: str) -> list[str]:
        current, is_indented = package.current, line[:1].isspace()
        if line.startswith(_CRASH) and not package.has_crashed and (current or self._record or self.tests):
            self.file_record()
            self._crash(package, line)
        elif package.has_crashed:
            if package.has_timed_out and (running := _STILL_RUNNING.match(line)):
                self._test(package, running[1]).result = "FAIL"
        elif _RECORD.match(line):
            self.file_record()
            self._target = []
            self._record = package, self._target
        elif current and _TEST_LOG.match(line):
            self.file_record()
            current = package.current = self._logger(package, current, line)
            current.has_log, package.is_indented, self._target = True, is_indented, current.lines
        elif self._record:
            pass
        elif current and current.result and line.strip() and not is_indented:
            # After a test's result, only its indented log is its own; unless the paste has lost its indentation.
            if package.is_indented or current.result != "FAIL":
                package.current, self._target = None, self.around
        elif current:
            self._target = current.lines
        return self._target

    def _crash(self, package: _Package, line: str) -> None:
        """Go recovers a test's own panic to report the failure. The provider's goroutines may serve any later test."""
        failed = package.current if package.current and package.current.result == "FAIL" else None
        is_its_own = failed and ("[recovered" in line or not (package.running or package.is_indented))
        owner = failed if is_its_own else _only_running(package)
        self.has_stray_panic |= bool(failed) and not owner
        package.has_crashed, package.has_timed_out = True, line.startswith(_TIMED_OUT)
        self._target = owner.lines if owner else self.unowned

    def _logger(self, package: _Package, test: GoTest, line: str) -> GoTest:
        """Without `-v`, only its indentation tells a parent's line from that of the subtest above it."""
        indent = len(line.removesuffix(line.lstrip()).expandtabs())
        while 0 < indent <= package.banner_indent:
            if not (parent := self.tests.get((package.number, test.name.rpartition("/")[0]))):
                break
            test, package.banner_indent = parent, package.banner_indent - _INDENT
        return test


def _width_of(before_banner: str) -> int:
    margin = before_banner.rstrip()
    return len(margin) + 1 if margin and "\x1b" not in margin[-8:] else 0


def _only_running(package: _Package) -> GoTest | None:
    return next(iter(package.running.values())) if len(package.running) == 1 else None
