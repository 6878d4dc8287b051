"""A user's key reaches no comment, summary, log or cache."""

import json
from datetime import timedelta

import pytest

from bot.action import cache
from bot.triage.summary import last_due
from tests.fake_github.world import now
from tests.keyed_reports import FILES, MARKER, REPORTS, UNDER_A_DYNAMIC_VALUE


def cached(folder):
    return "".join(file.read_text() for file in folder.glob("*.json"))


@pytest.mark.parametrize("files", [FILES, {"README.md": "No source."}], ids=["source", "no-source"])
def test_a_key_is_in_no_comment(repo, workflow, files, capsys):
    repo.put_files(files)
    for attribute, report in REPORTS.items():
        comment = workflow.open_issue(report).bot_comments[0].body
        assert f"cause: an attribute inside `{attribute}` comes back" in comment
        assert MARKER not in comment
    assert MARKER not in capsys.readouterr().out


def test_old_reports_leave_no_key_in_the_summary_the_backlog_or_the_cache(repo, install):
    repo.put_files({path: text for path, text in FILES.items() if path.endswith(".go")})
    for days in (3, 2):
        repo.open_issue(UNDER_A_DYNAMIC_VALUE, at=last_due("monday", now()) - timedelta(days=days))
    workflow = install()
    workflow.run("workflow_dispatch", {"inputs": None})

    for table in (repo.bot_issues[0].body, workflow.job_summary.read_text()):
        assert "| `example_cache` · an attribute inside `config` | case-normalized |" in table
        assert MARKER not in table
    assert '"config"' in cached(workflow.cache)
    assert not any(MARKER.encode() in file.read_bytes() for file in workflow.cache.rglob("*") if file.is_file())


def first_format(repository):
    place = {
        "signature": "inconsistent-result",
        "resource_type": "example_cache",
        "attribute": "config.zqmark_bank_prod",
    }
    dates = dict.fromkeys(("created_at", "updated_at"), "2026-01-01T00:00:00Z")
    return json.dumps(
        {
            "repository": repository,
            "digest": "f00d",
            "entries": [{"number": 1, **dates, "fingerprints": [place]}],
            "listed_at": now().isoformat(),
            "waiting": [2],
            "onset": {"number": 2, "at": "2026-01-02T00:00:00Z"},
        }
    )


def test_a_cache_of_the_first_format_loses_its_names_and_keeps_its_work(repo, workflow):
    repo.open_issue(UNDER_A_DYNAMIC_VALUE, at=now() - timedelta(days=30))
    waiting = repo.open_issue(UNDER_A_DYNAMIC_VALUE, at=now() - timedelta(days=20))
    workflow.cache.mkdir()
    (workflow.cache / "index-1.json").write_text(first_format(repo.full_name))

    workflow.schedule()

    assert "duplicate" in waiting.labels
    assert '"config"' in cached(workflow.cache) and MARKER not in cached(workflow.cache)


@pytest.mark.parametrize("text", [first_format("a/b"), first_format("a/b")[:-20], f'["{MARKER}"]'])
def test_the_names_go_when_it_is_loaded_even_if_it_is_damaged(tmp_path, text):
    (tmp_path / "index-1.json").write_text(text)
    assert cache.load(tmp_path, "a/b").entries == []
    assert MARKER not in cached(tmp_path)
