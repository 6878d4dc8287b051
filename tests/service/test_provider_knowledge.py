"""What the provider's own repository adds to a comment."""

import math
from datetime import UTC, datetime, timedelta

import pytest

from tests import samples

SOURCE = """package example

import "github.com/hashicorp/terraform-plugin-framework/resource/schema"

func (r *cacheResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_cache"
}

func (r *cacheResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"tier": schema.StringAttribute{Optional: true},
			"shard": schema.StringAttribute{
				Computed:      true,
				PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
			},
		},
	}
}
"""
_MENDED_SOURCE = SOURCE.replace("{Optional: true}", "{Optional: true, CustomType: caseless{}}")
MENDED = {"internal/provider/cache_resource.go": f"// Moved down a line.\n{_MENDED_SOURCE}"}
FILES = {
    "internal/provider/cache_resource.go": SOURCE,
    "docs/resources/cache.md": '# example_cache\n\n```\nresource "example_cache" "main" {}\n```\n',
    "CHANGELOG.md": """## 1.5.0 (Unreleased)

* resource/example_cache: Fix `tier` once more

## 1.4.0 (March 2, 2026)

BUG FIXES:

* resource/example_cache: Fix a diff on `tier`, thanks @someone <img src=x>
""",
}


@pytest.fixture
def provider(repo):
    repo.put_files(FILES, tag="v1.2.0")
    repo.put_files(MENDED)
    return repo


def comment_on(bot, repo, body, **how):
    issue = repo.open_issue(body, **how)
    bot.settle()
    return issue.bot_comments[0].body


def test_a_later_fix_and_the_line_at_the_reporters_release(github, bot, provider):
    comment = comment_on(bot, provider, samples.with_version(samples.CASE_CHANGE, "1.2.0"))
    changelog = f"{provider.html_url}/blob/{provider.refs['main']}/CHANGELOG.md"
    assert f"**Possibly fixed in [1.4.0]({changelog}" in comment and "you have 1.2.0" in comment
    assert "1.5.0" not in comment
    assert f"/blob/{provider.refs['v1.2.0']}/internal/provider/cache_resource.go#L12" in comment
    assert "SDKv2" not in comment
    assert "@someone" not in "".join(comment.split("`")[::2])  # outside code spans

    before = len(github.requests)
    assert "Possibly fixed" in comment_on(bot, provider, samples.with_version(samples.CASE_CHANGE, "1.2.0"))
    assert len(github.requests) - before <= 6


def test_no_release_is_named_where_the_code_has_not_changed(bot, provider):
    provider.put_files({"internal/provider/cache_resource.go": SOURCE})
    report = samples.with_version(samples.CASE_CHANGE, "1.2.0")
    assert "1.4.0" not in comment_on(bot, provider, report)

    provider.issues[1].close(at=datetime.now(UTC).replace(microsecond=0) - timedelta(days=1))
    bot.settle()
    comment = comment_on(bot, provider, report)
    assert "**Related:** #1" in comment and "upgrade" not in comment


def test_a_fix_that_the_reporter_has_is_shown_to_maintainers_alone(bot, provider):
    visible, _, folded = comment_on(bot, provider, samples.with_version(samples.CASE_CHANGE, "1.4.1")).partition(
        "<details>"
    )
    assert "1.4.0" not in visible
    assert "Possible regression or incomplete fix" in folded


def test_a_report_from_before_a_known_fix_is_no_regression(github, bot, provider):
    long_ago = datetime.now(UTC).replace(microsecond=0) - timedelta(days=9)
    provider.open_issue(samples.CASE_CHANGE, at=long_ago).close(at=long_ago)
    bot.settle()
    comment = comment_on(bot, provider, samples.with_version(samples.CASE_CHANGE, "1.2.0"))
    assert "upgrade to 1.4.0" in comment and "#1 (closed as completed)" in comment

    github.faults.fail(path="/(git|commits)/", times=math.inf)  # nor later, when the changelog cannot be read
    bot.kill()
    bot.start()
    provider.issues[2].edit(title="Another title")
    bot.settle()
    assert provider.issues[2].labels == ["inconsistent-result"]


def test_the_schema_settles_what_the_output_cannot(bot, provider):
    report = samples.result_error('.shard: was cty.StringVal("east"), but now cty.StringVal("west")')
    comment = comment_on(bot, provider, report)
    assert "Likely cause" in comment and "UseStateForUnknown" in comment


def test_another_providers_resource_is_redirected_unless_the_value_may_be_ours(bot, provider):
    assert "another provider" in comment_on(bot, provider, samples.result_error(address="other_bucket.main"))
    changed = '.triggers["a"]: was cty.StringVal("one"), but now cty.StringVal("two")'
    assert "tracker" not in comment_on(bot, provider, samples.final_plan_error(changed, "null_resource.main"))


@pytest.mark.parametrize("fault", ["no-permission", "server-error", "no-answer"])
def test_a_fault_only_drops_the_extra_lines(github, bot, provider, fault):
    reading = {"path": "/(git|commits|contents|tarball|releases)", "times": math.inf}
    if fault == "no-permission":
        github.faults.reply(403, '{"message": "Resource not accessible by integration"}', **reading)
    elif fault == "server-error":
        github.faults.fail(**reading)
    else:
        github.faults.hold(**reading)
    comment = comment_on(bot, provider, samples.with_version(samples.CASE_CHANGE, "1.2.0"))
    assert "`tier`" in comment and "Possibly fixed" not in comment


def without_its_places(github, repo):
    issue = repo.open_issue(samples.with_version(samples.CASE_CHANGE, "1.2.0"))
    github.wait_until(lambda: issue.labels and "Possibly fixed" in issue.bot_comments[0].body)
    assert "cache_resource.go" not in issue.bot_comments[0].body
    return issue


def test_a_slow_archive_holds_up_no_comment_and_each_gains_its_places(github, bot, provider):
    held = github.faults.hold(path="/_codeload/", times=2)
    issues = [without_its_places(github, provider) for _ in range(2)]
    other = github.create_repository("other/terraform-provider-example")
    other.put_files(FILES)
    elsewhere = other.install().open_issue(samples.CASE_CHANGE)
    github.wait_until(lambda: any("cache_resource.go" in comment.body for comment in elsewhere.bot_comments))

    held.release()
    github.wait_until(lambda: all("cache_resource.go" in issue.bot_comments[0].body for issue in issues))
    assert ([len(issue.bot_comments) for issue in issues], len(github.downloads)) == ([1, 1], 3)


def test_the_comment_gains_its_places_across_a_restart(github, bot, provider):
    held = github.faults.hold(path="/_codeload/", times=math.inf)
    issue = without_its_places(github, provider)
    bot.kill()
    asked = held.hits
    bot.start()
    github.wait_until(lambda: held.hits > asked, timeout=200)  # the retry after the next is due within three minutes

    held.release()
    github.wait_until(lambda: "cache_resource.go" in issue.bot_comments[0].body)
    assert len(issue.bot_comments) == 1


def test_indexing_old_reports_fetches_no_release(github, bot):
    repo = github.create_repository()
    for version in ("1.1.0", "1.2.0"):
        repo.put_files(FILES, tag=f"v{version}")
        repo.open_issue(samples.with_version(samples.CASE_CHANGE, version))
    head = repo.put_files(FILES)
    repo.install()
    bot.settle()
    assert [download.path for download in github.downloads] == [f"/_codeload/{head}"]
