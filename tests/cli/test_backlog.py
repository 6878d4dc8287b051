"""`tf-triage backlog`, as a maintainer runs it."""

import json

import pytest

from tests import samples
from tests.running import run_command

CHANGELOG = """## 1.4.0 (March 2, 2026)

BUG FIXES:

* resource/example_zone: Fix a perpetual diff on `origin`
* resource/example_cache: Fix the case of `tier`

## 1.2.0 (January 1, 2026)

* First
"""


SOURCE = """package example

import "github.com/hashicorp/terraform-plugin-framework/resource/schema"

func (r *cacheResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_cache"
}

func (r *cacheResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: map[string]schema.Attribute{"tier": schema.StringAttribute{Optional: true}}}
}
"""


def rest(number, body, **fields):
    url = "https://api.github.com/repos/example/terraform-provider-example"
    filed = f"2026-01-{number:02}T10:00:00Z"
    return {"number": number, "title": "Bug", "body": body, "repository_url": url, "created_at": filed, **fields}


ISSUES = [
    rest(1, samples.CASE_CHANGE, closed_at="2026-02-01T00:00:00Z", state_reason="not_planned"),
    rest(2, samples.CASE_CHANGE),
    rest(3, samples.COUNTER),
    rest(4, samples.COUNTER, reactions={"total_count": 7}),
    rest(5, samples.with_version(samples.CASE_CHANGE, "1.4.0")),
    rest(6, samples.with_version(samples.PERPETUAL_DIFF, "1.2.0")),
    rest(7, samples.UNRELATED),
    *(rest(number, samples.panic()) for number in (8, 9, 10)),
]


@pytest.fixture
def backlog(tmp_path):
    (tmp_path / "issues.json").write_text(json.dumps(ISSUES))
    (tmp_path / "provider").mkdir()
    (tmp_path / "provider/CHANGELOG.md").write_text(CHANGELOG)
    (tmp_path / "provider/cache_resource.go").write_text(SOURCE)
    return lambda *arguments: run_command("backlog", "issues.json", *arguments, cwd=tmp_path)


def bugs(result):
    assert result.returncode == 0, result.stderr
    return {bug["original"]: bug for bug in json.loads(result.stdout)["clusters"]}


def test_open_issues_are_grouped_and_ranked_by_reports_and_then_reactions(backlog):
    found = bugs(backlog("--format", "json"))
    assert [(number, bug["members"]) for number, bug in found.items()] == [(8, [9, 10]), (3, [4]), (2, [5])]
    expected = {"resource_type": "example_rule", "attributes": ["version"], "cause": "stale-computed", "reactions": 7}
    assert found[3] == found[3] | expected | {"possibly_fixed_in": None}


def test_a_release_is_named_unless_someone_has_the_bug_on_it(backlog):
    found = bugs(backlog("--format", "json", "--source", "provider"))
    assert (found[6]["possibly_fixed_in"], found[2]["possibly_fixed_in"]) == ("1.4.0", None)
    assert found[2]["place"] == {"path": "cache_resource.go", "line": 10}


@pytest.mark.parametrize(
    ("options", "originals"),
    [
        (("--resource", "Example_Cache"), [2]),
        (("--cause", "stale-computed"), [3]),
        (("--resource", "example_zone"), []),
        (("--resource", "example_zone", "--all"), [6]),
    ],
)
def test_filters(backlog, options, originals):
    assert list(bugs(backlog("--format", "json", *options))) == originals


def test_text_and_markdown_show_each_bug_and_no_value(backlog):
    text, markdown = (backlog("--source", "provider", "--format", form).stdout for form in ("text", "markdown"))
    assert (
        "#8  example.resourceCacheRead\n" in text and "members: #9, #10" in text and "possibly fixed in 1.4.0" in text
    )
    assert "| #3 | 2 | 7 | `example_rule` · `version` | stale-computed | #4 |  |  |\n" in markdown
    assert "premium" not in (text + markdown).lower()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (("--apply", "3"), "needs OWNER/REPO"),
        (("--apply", "x"), "such as 41"),
        (("--cause", "stale"), "stale-computed"),
    ],
)
def test_what_cannot_work_is_refused(backlog, options, reason):
    result = backlog(*options)
    assert (result.returncode, reason in result.stderr) == (2, True)


def test_apply_labels_one_bugs_members_and_does_nothing_else(github, tmp_path):
    repo = github.create_repository()
    original, member, refused, closed = (repo.open_issue(samples.CASE_CHANGE) for _ in range(4))
    others = [repo.open_issue(samples.COUNTER) for _ in range(2)]
    refused.label("duplicate")
    refused.unlabel("duplicate")
    closed.close()
    settings = {"GITHUB_API_URL": github.api_url, "GITHUB_TOKEN": repo.workflow_token()}

    def run(*arguments):
        before = len(github.requests)
        result = run_command("backlog", repo.full_name, *arguments, cwd=tmp_path, settings=settings)
        sent = github.requests[before:]
        return result, [one.path for one in sent if one.method != "GET" and not one.path.endswith("/graphql")]

    listed, writes = run("--format", "markdown")
    assert (f"[#2]({member.html_url})" in listed.stdout, writes) == (True, [])
    mistaken, writes = run("--apply", "5", "--apply", "2")
    assert (mistaken.returncode, "#2 is a member of #1" in mistaken.stderr, writes) == (2, True, [])

    applied, writes = run("--apply", "#1")
    assert applied.returncode == 0 and all(path.endswith("/labels") for path in writes)
    assert [issue.labels for issue in (original, member, refused, closed, *others)] == [[], ["duplicate"], *[[]] * 4]
    assert run("--apply", "1")[1] == []
