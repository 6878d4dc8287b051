"""Splits the output of `go test` by test: plain, `-v` with parallel tests interleaved, or `-json`.

Go says whose `t.Log` a line is. It does not know who wrote a log record or a panic, and `-json` only guesses.
"""

import re
from dataclasses import dataclass, field

from bot.terraform.go_failures import CUT_SHORT, EXITED, NOT_BUILT, PANIC, TIMEOUT, Failure, failure_of
from bot.terraform.go_test_lines import (
    CRASH,
    NAME,
    PACKAGE_END,
    PACKAGE_RESULT,
    banner_in,
    first_margin,
    plain_lines,
    width_of,
)
from bot.terraform.limits import GAP

_RECORD = re.compile(r"(?:\d\S*+ ){0,2}\[(?:TRACE|DEBUG|INFO|WARN|ERROR)\] ")
_RECORD_OWNER = re.compile(rf'\btest_name="?({NAME})')
_TEST_LOG = re.compile(r"\s*+[\w-]++\.go:\d++: ")
_FAILED_STEP = re.compile(r"Step \d++(?:/\d++)?,? (?:error|expected)")
_TIMED_OUT = ("panic: test timed out", "*** Test killed")
_STILL_RUNNING = re.compile(rf"\s++({NAME}) \(\d[\w.]*+\)\s*+$")  # Go lists them under that panic
_INDENT = 4  # for each level of subtests


@dataclass(slots=True, eq=False)
class GoTest:
    """Without a name, it stands for its package, and holds what was printed while several tests ran."""

    name: str
    package: "_Package"
    result: str | None = None  # FAIL, PASS or SKIP; none if the output ends before it does
    lines: list[str] = field(default_factory=list)
    has_log: bool = False
    message: list[str] = field(default_factory=list)  # its failed step; or else the last that it said
    death: str | None = None  # the kind of failure, if the process ended under it
    gaps_before: int = 0  # how many parts of a long log were left out before its last banner

    @property
    def failure(self) -> Failure:
        return failure_of(self.name, self.package.path, self.message, self.death)

    @property
    def parent(self) -> str:
        return self.name.rpartition("/")[0]

    def die(self, death: str | None, last_words: str) -> None:
        self.result, self.death, self.message = "FAIL", death, [last_words]


@dataclass(frozen=True, slots=True)
class GoTestRun:
    tests: list[GoTest]
    around: list[str]  # what is not the run's at all, such as a reporter's words
    whole: str  # with `-json` undone

    @property
    def failed(self) -> list[GoTest]:
        """Go fails a parent with its subtest; that is one failure."""
        failed = [test for test in self.tests if test.result == "FAIL"]
        parents = {(test.package, test.parent) for test in failed if test.parent}
        return [one for one in failed if (one.package, one.name) not in parents or one.has_log or one.death == PANIC]

    @property
    def only_test(self) -> GoTest | None:
        """The one test that printed anything, where the others are its parents."""
        tests = [test for test in self.tests if test.name or test.result]
        deepest = max(tests, key=lambda test: len(test.name))
        parents = (test for test in tests if test is not deepest)
        is_one = all(
            one.package is deepest.package and deepest.name.startswith(f"{one.name}/") and not one.has_log
            for one in parents
        )
        return deepest if is_one else None


def split_by_test(text: str) -> GoTestRun | None:
    """None if the text names no test and no failed package."""
    if (margin := first_margin(text)) is None:
        return None
    splitter = _Splitter(margin)
    lines = [splitter.take(package, line) for package, line in plain_lines(text)]
    tests = splitter.finish()
    is_run = any(test.name or test.result for test in tests)
    return GoTestRun(tests, splitter.around, "\n".join(lines)) if is_run else None


@dataclass(slots=True, eq=False)
class _Package:
    path: str = ""  # plain output gives it only at the end
    current: GoTest | None = None  # named by the last banner
    running: dict[str, GoTest] = field(default_factory=dict)
    last_subtest: dict[str, str] = field(default_factory=dict)  # that each parent started
    last_failed: GoTest | None = None
    is_indented: bool = False  # the current test's lines are
    banner_indent: int = 0
    crash: str = ""  # the first line of a panic that is being printed
    last_words: str = ""  # since the last banner, and not through `t.Log`
    verdict: str = ""  # the bare PASS or FAIL with which a process ends in good order
    has_ended: bool = False
    # `-json` mixes the lines of several packages, so each has its own place.
    target: list[str] | None = None  # of the next line; none for what is around the run
    record: list[str] | None = None  # the log record that is being printed
    entry: list[str] | None = None  # the last call of `t.Log`, with its further lines
    presumed_dead: list[GoTest] = field(default_factory=list)  # by a panic, until Go says otherwise


class _Splitter:
    def __init__(self, margin: int) -> None:
        self.around: list[str] = []
        self._tests: dict[tuple[_Package, str], GoTest] = {}
        self._packages: dict[str, _Package] = {}  # by the name in `-json` events
        self._by_suffix: dict[str, _Package] = {}  # gotestsum repeats the failures under relative paths
        self._gaps = 0
        self._margin = margin  # the width of what a CI system puts before each line

    def take(self, name: str, line: str) -> str:
        """Give the line to whoever printed it, and return it."""
        package = self._packages.get(name) or self._packages.setdefault(name, _Package(name))
        own = line[self._margin :]
        if banner := banner_in(line):
            self._file_record(package)
            if path := banner["package"]:
                package = self._packages[name] = self._by_suffix.setdefault(path, _Package(path))
            elif package.verdict and not name:
                package = self._packages[name] = _Package()
            self._announce(package, banner)
        elif line.lstrip().startswith("```") or PACKAGE_END.match(own):
            self._file_record(package)
            if result := PACKAGE_RESULT.match(own):
                self._end(package if name or not result["unbuilt"] else _Package(), result)
            elif own.strip() in ("PASS", "FAIL") and not package.has_ended:
                package.verdict = own.strip()
            package.current = package.target = None
            if not name and PACKAGE_END.match(own) and own.strip() != package.verdict:
                self._packages[name] = _Package()
            self.around.append(line)
        elif line == GAP:
            self._gaps += 1
            package.entry = None
            self._append(package, line)
        else:
            self._choose_target(package, own)
            self._append(package, line)
        return line

    def finish(self) -> list[GoTest]:
        for package in self._packages.values():
            self._file_record(package)
        return list(self._tests.values())

    def _append(self, package: _Package, line: str) -> None:
        (self.around if package.target is None else package.target).append(line)

    def _file_record(self, package: _Package) -> None:
        """The test framework's records name their test, but often only at their end."""
        if not package.record:
            return
        lines, package.record = package.record, None
        named = _RECORD_OWNER.search("\n".join(lines))
        owner = self._test(package, named[1].rstrip('"')) if named else _only_running(package)
        (owner or self._test(package, "")).lines.extend(lines)

    def _test(self, package: _Package, name: str) -> GoTest:
        return self._tests.setdefault((package, name), GoTest(name, package))

    def _announce(self, package: _Package, banner: re.Match[str]) -> None:
        test = package.current = self._test(package, banner["test"])
        self._margin = width_of(banner.string[: banner.start()])
        package.banner_indent = banner.start() - self._margin
        package.is_indented = package.has_ended = False
        package.crash = package.last_words = package.verdict = ""
        package.entry, test.gaps_before = None, self._gaps
        if banner["result"] == "PASS":  # the process lives, so a test only printed that panic
            _revive(package)
        _follow(package, test, banner["step"])
        if banner["result"] and test.result != "FAIL":  # a test that fails once in several runs has failed
            test.result = banner["result"]
        # `-json` gives the result of a subtest that panicked before its parent's.
        last = package.last_failed
        if banner["result"] == "FAIL" and not (last and last.name.startswith(f"{test.name}/") and not last.has_log):
            package.last_failed = test
        package.target = test.lines
        test.lines.append(banner.string)

    def _choose_target(self, package: _Package, line: str) -> None:
        current, is_indented = package.current, line[:1].isspace()
        if line.strip() and not is_indented and not line.startswith("exit status "):
            package.last_words = line
        if line.startswith(CRASH + _TIMED_OUT) and not package.crash:
            self._file_record(package)
            self._crash(package, line)
        elif package.crash:
            if package.crash.startswith(_TIMED_OUT) and (running := _STILL_RUNNING.match(line)):
                _revive(package)
                self._test(package, running[1]).die(TIMEOUT, package.crash)
        elif _RECORD.match(line):
            self._file_record(package)
            package.target = package.record = []
        elif current and (log := _TEST_LOG.match(line)):
            self._file_record(package)
            current = package.current = self._logger(package, current, line)
            current.has_log, package.is_indented, package.target = True, is_indented, current.lines
            package.entry = [line[log.end() :]]
            if not (current.message and _FAILED_STEP.match(current.message[0])):  # the rest is its cleaning up
                current.message = package.entry
        elif package.record:
            pass
        elif current and current.result and line.strip() and not is_indented:
            # After a test's result, only its indented log is its own; unless the paste has lost its indentation.
            if package.is_indented or current.result != "FAIL":
                package.current = package.target = None
            else:
                _continue_entry(package, line)
        elif current:
            package.target = current.lines
            _continue_entry(package, line)

    def _crash(self, package: _Package, line: str) -> None:
        """Go recovers a test's own panic to report the failure. The provider's goroutines may serve any later test."""
        failed = package.last_failed if package.current and package.current.result == "FAIL" else None
        is_its_own = failed and ("[recovered" in line or not (package.running or package.is_indented))
        owner = (failed if is_its_own else _only_running(package)) or self._test(package, "")
        package.crash, package.target = line, owner.lines
        death = TIMEOUT if line.startswith(_TIMED_OUT) else PANIC
        unfinished = self._unfinished(package)
        for test in unfinished:
            test.die(CUT_SHORT if death == PANIC else death, line)
        package.presumed_dead = unfinished if is_its_own else [*unfinished, owner]
        if death == PANIC or not unfinished:
            owner.death, owner.message = death, [line]
            # A panic on its own may be anything that a reporter pasted. The package's result will tell.
            owner.result = "FAIL" if owner.name or failed or unfinished else None

    def _end(self, package: _Package, result: re.Match[str]) -> None:
        if package.has_ended:
            return
        package.path, package.has_ended = result["package"], True
        steps = package.path.split("/")
        self._by_suffix |= {"/".join(steps[at:]): package for at in range(len(steps))}
        if len(package.path) <= len(self._by_suffix.get(".", package).path):
            self._by_suffix["."] = package
        if result["result"] == "ok":
            return
        itself = self._test(package, "")
        if result["unbuilt"]:
            itself.die(NOT_BUILT, "")
        elif itself.death:
            itself.result = "FAIL"
        elif package.crash:
            pass
        elif package.verdict:
            if not package.last_failed:
                itself.die(None, package.last_words)
        elif (unfinished := self._unfinished(package)) or package.last_words or not package.last_failed:
            for test in unfinished or [itself]:
                test.die(EXITED, package.last_words)

    def _unfinished(self, package: _Package) -> list[GoTest]:
        """Those under which the process ended. A gap may hide a result, but never the last banner."""
        running, package.running = package.running, {}
        tests = (test for test in running.values() or [package.current] if test and not test.result)
        return [test for test in tests if test.gaps_before == self._gaps or test is package.current]

    def _logger(self, package: _Package, test: GoTest, line: str) -> GoTest:
        """Without `-v`, only its indentation tells a parent's line from that of the subtest above it."""
        indent = len(line.removesuffix(line.lstrip()).expandtabs())
        while 0 < indent <= package.banner_indent:
            if not test.parent or not (parent := self._tests.get((package, test.parent))):
                break
            test, package.banner_indent = parent, package.banner_indent - _INDENT
        return test


def _continue_entry(package: _Package, line: str) -> None:
    if package.entry and (line[:1].isspace() or not package.is_indented):
        package.entry.append(line)
        package.last_words = ""


def _revive(package: _Package) -> None:
    while package.presumed_dead:
        test = package.presumed_dead.pop()
        test.result = test.death = None


def _follow(package: _Package, test: GoTest, step: str | None) -> None:
    """Keeps track of which tests are running."""
    if step == "RUN" and test.parent:
        # `-v` holds back a subtest's result until its parent ends, but the next one starts only after it.
        earlier = package.last_subtest.pop(test.parent, None)
        while earlier:
            package.running.pop(earlier, None)
            earlier = package.last_subtest.pop(earlier, None)
        package.last_subtest[test.parent] = test.name
    if step in ("RUN", "CONT"):
        package.running.pop(test.parent, None)
        package.running[test.name] = test
    elif step != "NAME":
        package.running.pop(test.name, None)


def _only_running(package: _Package) -> GoTest | None:
    return next(iter(package.running.values())) if len(package.running) == 1 else None
