"""explain, replay, summary and config, as a user runs them."""

import json
import re

import pytest

from tests import samples
from tests.keyed_reports import FILES, MARKER, UNDER_A_DYNAMIC_VALUE
from tests.running import run_command


@pytest.fixture
def run(tmp_path):
    def command(*arguments, files=None, **options):
        for name, content in (files or {}).items():
            (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return run_command(*arguments, cwd=tmp_path, **options)

    return command


def rest(number, body, repository="example/one", **fields):
    url = f"https://api.github.com/repos/{repository}"
    return {
        "number": number,
        "title": "Bug",
        "body": body,
        "repository_url": url,
        "created_at": f"2026-01-0{number}T10:00:00Z",
        **fields,
    }


ISSUES = [
    rest(2, samples.CASE_CHANGE),
    rest(1, samples.CASE_CHANGE),
    rest(3, samples.CASE_CHANGE, "example/two"),
    rest(4, None),
    rest(5, samples.CASE_CHANGE, pull_request={}),
]


def test_explain_prints_text_markdown_and_json(run):
    answer = json.loads(run("explain", "--format", "json", stdin=samples.COUNTER).stdout)
    assert answer["findings"] == [
        {
            "signature": "inconsistent-result",
            "cause": "stale-computed",
            "rule": "counter-planned-from-state",
            "confidence": "high",
            "resource_type": "example_rule",
            "attributes": ["version"],
            "chosen_by_model": False,
            "owner": "provider",
            "places": [],
            "fix_kinds": ["remove-use-state-for-unknown", "plan-logic"],
            "patch": None,
            "patch_template": None,
            "flaw": None,
            "siblings": [],
            "tests": [],
        }
    ]
    windows = b"\xef\xbb\xbf" + samples.COUNTER.replace("\n", "\r\n").encode() + b"caf\xe9"
    assert run("explain", "log", "--format", "markdown", files={"log": windows}).stdout.strip() == answer["comment"]
    powershell = samples.COUNTER.replace("\n", "\r\n").encode("utf-16")
    assert json.loads(run("explain", "log", "--format", "json", files={"log": powershell}).stdout) == answer
    text = run("explain", "log", "--why").stdout
    assert text.startswith("Likely cause:") and "counter-planned-from-state" in text
    assert "<details>" not in text and "**" not in text


def test_explain_without_a_finding_is_no_error(run):
    result = run("explain", "-", "--format", "json", stdin=samples.UNRELATED)
    assert (result.returncode, json.loads(result.stdout)["findings"]) == (0, [])


def test_explain_reads_an_issues_thread_or_one_comment(run, github):
    issue = github.create_repository().open_issue(samples.CASE_CHANGE)
    comment = issue.comment(samples.COUNTER)
    settings = {"GITHUB_API_URL": github.api_url}
    for url, attributes in ((issue.html_url, {"tier", "version"}), (comment.html_url, {"version"})):
        findings = json.loads(run("explain", url, "--format", "json", settings=settings).stdout)["findings"]
        assert {finding["attributes"][0] for finding in findings} == attributes
    assert "not found" in run("explain", f"{issue.html_url}9", settings=settings).stderr


def test_explain_takes_settings_and_a_checkout(run):
    files = {
        "settings.yml": "mode: dry-run\nadvice: [{rule: case-changed, text: See the tier table.}]",
        "provider/CHANGELOG.md": "## 1.4.0 (March 2, 2026)\n\n* resource/example_cache: Fix a diff on `tier`\n",
    }
    arguments = ("--config", "settings.yml", "--source", "provider", "--repo", "example/terraform-provider-example")
    text = run("explain", *arguments, files=files, stdin=samples.with_version(samples.CASE_CHANGE, "1.2.0")).stdout
    assert "See the tier table." in text and "Possibly fixed in 1.4.0; you have 1.2.0" in text


@pytest.mark.parametrize(
    "content",
    [
        "".join(f"{json.dumps(issue)}\n" for issue in ISSUES),
        "\ufeff" + json.dumps(ISSUES, indent=2).replace("\n", "\r\n"),
        json.dumps(ISSUES, indent=2).replace("\n", "\r\n").encode("utf-16"),
        json.dumps(ISSUES[:2]) + json.dumps(ISSUES[1:]),
        json.dumps([{**ISSUES[0], "padding": "x" * (3 << 20)}, *ISSUES[1:]]),
    ],
    ids=["lines", "array-from-windows", "from-powershell", "pages", "long-record"],
)
def test_replay_reads_a_file_and_goes_oldest_first(run, content):
    lines = map(json.loads, run("replay", "issues", "--format", "json", files={"issues": content}).stdout.splitlines())
    assert [(line["repo"], line["number"], line["duplicate_of"], bool(line["comment"])) for line in lines] == [
        ("example/one", 1, None, True),
        ("example/one", 2, 1, True),
        ("example/two", 3, None, True),
        ("example/one", 4, None, False),
    ]


def test_replay_and_summary_read_the_output_of_gh(run):
    closed = {"state": "CLOSED", "stateReason": "COMPLETED", "closedAt": "2026-01-02T00:00:00Z"}
    listed = [
        {"number": 2, "body": samples.CASE_CHANGE, "createdAt": "2026-01-03T00:00:00Z", "closedAt": None},
        {"number": 1, "body": samples.CASE_CHANGE, "createdAt": "2026-01-01T00:00:00Z", **closed},
    ]
    text = run("replay", "gh.json", files={"gh.json": json.dumps(listed)}).stdout
    assert "possible regression of #1" in text and "Clusters in" in text
    summary = run("summary", "gh.json", "--until", "2026-01-03").stdout
    assert "week ending 2026-01-03" in summary and "- #2 repeats #1" in summary
    assert "Thumbs-down" not in summary


@pytest.mark.parametrize(
    ("arguments", "content", "cause"),
    [
        (["explain", "absent"], "", "cannot read absent: No such file"),
        (["explain", "file"], "Error".encode("utf-16-le"), "UTF-16 without a byte order mark"),
        (["explain", "file"], b"x" * (65 << 20), "larger than 64 MB"),
        (["explain", "file", "https://github.com/a/b/issues/1"], "", "one issue's URL, or any number of files"),
        (["explain", "--source", "file"], "", "not a directory"),
        (["explain", "--config", "file"], "\nmode: loud", "file, line 2: mode"),
        (["replay", "data/absent.json"], "", "cannot read data/absent.json"),
        (["replay", "file"], json.dumps(ISSUES[0]) + '\n{"number": 1,,', "line 2: not a JSON issue"),
        (["replay", "file"], json.dumps(ISSUES)[:-1], "cut off"),
        (["replay", "file"], json.dumps(ISSUES, indent=1)[:-30], "cut off"),
        (["replay", "file"], "\ufeff\r\n", "file is empty"),
        (["replay", "file"], json.dumps(ISSUES) + '\n{"message": "API rate limit exceeded"}', "line 2: GitHub's rate"),
        (["replay", "file"], '{"a":' * 100_000, "cut off"),
        (["replay", "file"], '{"message": "Not Found"}', "GitHub answered 'Not Found'"),
        (["replay", "file"], '{"body": "' + "x" * (18 << 20), "at most 16 MB"),
        (["replay", "file"], '[{"number": 1}]', "`created_at` (`createdAt` for gh) is missing"),
        (["replay", "file"], '[{"number": 1, "createdAt": "2026-01-01T00:00:00Z"}]', "`body` is missing"),
        (["replay", "file"], b'["caf\xe9"]', "not UTF-8"),
        (["summary", "file", "--until", "01/02/2026"], "", "--until must be a date"),
        (["summary", "file", "--post"], "", "--post needs OWNER/REPO"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_unusable_input_exits_2_and_names_the_cause(run, arguments, content, cause):
    result = run(*arguments, files={"file": content})
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


def test_explain_finds_the_repositorys_settings(run):
    settings = "advice: [{rule: case-changed, text: See the tier table.}]"
    in_source = run(
        "explain", "--source", "provider", files={"provider/.github/tf-triage.yml": settings}, stdin=samples.CASE_CHANGE
    )
    in_working_directory = run("explain", files={".github/tf-triage.yml": settings}, stdin=samples.CASE_CHANGE)
    assert "See the tier table." in in_source.stdout and "See the tier table." in in_working_directory.stdout


def test_explain_reports_the_failed_tests_of_several_files_by_cause(run):
    failed = "--- FAIL: {} (1.00s)\n    a_test.go:1: {}\n".format
    files = {
        "one.log": failed("TestA", samples.CASE_CHANGE),
        "two.log": failed("TestB", samples.CASE_CHANGE),
        "three.log": failed("TestC", "403 Forbidden"),
    }
    answer = json.loads(run("explain", *files, "--format", "json", files=files).stdout)
    assert [finding["tests"] for finding in answer["findings"]] == [["TestA", "TestB"]]
    assert answer["other_failures"] == ["TestC"]
    assert answer["failure_groups"][1] == {
        "cause": None,
        "kind": "HTTP 403",
        "mixed": False,
        "failures": [{"test": "TestC", "package": None}],
    }
    assert answer["comment"].startswith("## 3 failed tests, 1 known cause")


def test_version(run):
    assert re.fullmatch(r"tf-triage \d+\.\d+\.\d+\n", run("--version").stdout)


def test_config_check(run):
    assert "is valid" in run("config", "check", files={".github/tf-triage.yml": "mode: dry-run"}).stdout
    for content, cause in (
        ("mode: 1", "line 1: mode"),
        ("advice:\n- rule: case-changed\n  text: Tracked in #796.", "line 3: YAML reads the text from # on"),
        (b"labels: {duplicate: dupliqu\xe9}", "not UTF-8"),
        ("# " + "é" * 70_000, "larger than 128 KB"),
        ("disabled_rules: [case-change]", "the nearest is case-changed"),
    ):
        result = run("config", "check", "file", files={"file": content})
        assert result.returncode == 1 and cause in result.stderr


def test_only_the_terminal_and_the_attributes_keep_a_whole_path(run):
    files = {"log.txt": UNDER_A_DYNAMIC_VALUE} | {f"provider/{path}": text for path, text in FILES.items()}
    text, markdown, as_json = (
        run(
            "explain",
            "log.txt",
            "--source",
            "provider",
            "--repo",
            "a/terraform-provider-example",
            "--format",
            form,
            files=files,
        ).stdout
        for form in ("text", "markdown", "json")
    )
    assert "config.zqmark_bank_prod" in text
    assert json.loads(as_json)["findings"][0]["attributes"] == ["config.zqmark_bank_prod"]
    assert "the schema entry of `config`" in markdown
    assert MARKER not in markdown + json.loads(as_json)["comment"]
