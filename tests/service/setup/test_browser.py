"""The first run, in Chromium, against the real server. Screenshots go to SCREENSHOTS, if that names a folder."""

import os
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import samples
from tests.running import Server, run_command

pytestmark = pytest.mark.browser

REPORT = """│ Error: Provider produced inconsistent result after apply
│
│ When applying changes to example_user.main, provider "provider[\\"registry.terraform.io/example/example\\"]"
│ produced an unexpected new value: .email: was cty.StringVal("Ana@Corp.test"), but now cty.StringVal("ana@corp.test").
"""
REPLACING_PLAN = (
    samples.PERPETUAL_DIFF.replace("will be updated in-place", "must be replaced")
    .replace("  ~ resource", "-/+ resource")
    .replace('"internal.test"\n', '"internal.test" # forces replacement\n')
)


@pytest.fixture
def page():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or pytest.fail("chromium is not on PATH")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(viewport={"width": 1000, "height": 800})
        complaints = []
        page.on("console", lambda message: "Content Security" in message.text and complaints.append(message.text))
        yield page
    assert complaints == []


@pytest.fixture
def look(page, tmp_path):
    def look(name):
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), "the page scrolls sideways"
        page.screenshot(path=Path(os.environ.get("SCREENSHOTS", tmp_path)) / f"{name}.png", full_page=True)

    return look


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "bot", {}) as server:
        yield server


def link_of(server):
    return re.search(r"http://\S+token=\S+", server.output)[0]


def test_trying_the_bot_on_a_phone(page, look, server):
    page.set_viewport_size({"width": 375, "height": 700})
    page.emulate_media(color_scheme="dark")
    page.goto(link_of(server))

    page.get_by_label("Terraform’s output").fill(REPORT)
    page.get_by_role("button", name="Show the comment").click()

    comment = page.get_by_role("article")
    expect(comment).to_contain_text("example_user")
    expect(comment).not_to_contain_text("corp.test", ignore_case=True)
    comment.get_by_text("For maintainers").click()
    look("phone")


def test_what_was_typed_outlasts_a_refusal_a_reload_and_back(page, look, server):
    page.goto(server.url)
    expect(page.get_by_role("heading")).to_contain_text("not set up yet")
    look("stranger")
    page.goto(link_of(server))
    paste, organization = page.get_by_label("Terraform’s output"), page.get_by_label("Organisation")
    organization.fill("acme")
    paste.fill(too_long := REPORT * 300)

    page.get_by_role("button", name="Show the comment").click()
    expect(page.get_by_role("alert")).to_contain_text("Paste less")
    look("too-long")
    page.reload()
    page.get_by_label("Public address").fill("http://localhost")
    page.get_by_role("button", name="Register on GitHub").click()
    expect(page.get_by_role("alert")).to_contain_text("local address")
    assert (paste.input_value(), organization.input_value()) == (too_long, "acme")
    page.go_back()
    expect(page.get_by_role("alert")).to_contain_text("Paste less")
    assert (paste.input_value(), organization.input_value()) == (too_long, "acme")


def test_a_warning_is_drawn_as_on_github(page, look, server):
    page.goto(link_of(server))
    page.get_by_label("Terraform’s output").fill(REPLACING_PLAN)
    page.get_by_role("button", name="Show the comment").click()

    comment = page.get_by_role("article")
    expect(comment).to_contain_text("would answer /explain")
    expect(comment.locator("blockquote.warning")).to_contain_text("Warning")
    expect(comment).not_to_contain_text("[!")
    look("warning")


@pytest.mark.parametrize("organization", ["", "acme"])
def test_from_the_link_to_the_first_comment(page, look, server, github, organization):
    repo = github.create_repository()
    page.goto(link_of(server))
    look("start")
    page.get_by_role("button", name="Use an example").click()
    expect(page.get_by_role("article")).to_contain_text("Workaround")
    expect(page.get_by_role("status")).to_contain_text("would get a comment unasked")
    look("example")

    page.get_by_label("Public address").fill(server.url)
    page.get_by_label("Organisation").fill(organization)
    page.get_by_role("button", name="Register on GitHub").click()
    expect(page.get_by_role("alert")).to_contain_text("github.com cannot reach a local address")
    look("problem")

    page.get_by_text("GitHub Enterprise").click()
    page.get_by_label("Address of GitHub").fill(github.url)
    page.get_by_role("button", name="Register on GitHub").click()
    page.get_by_role("button", name=f"Create GitHub App for {organization or 'maintainer'}").click()
    expect(page.get_by_role("heading", name="The App is registered")).to_be_visible(timeout=60_000)
    expect(page.get_by_text("GitHub will send webhooks to")).to_contain_text(f"{server.url}/webhook")
    look("registered")
    install = page.get_by_role("link", name="Install on GitHub")
    page.reload()
    expect(install).to_be_visible()
    page.go_back()  # to GitHub's form
    for _ in range(3):  # past the refused address and the example, to the printed link
        page.go_back()
        expect(install).to_be_visible()
    page.get_by_role("link", name="Install on GitHub").click()
    page.get_by_role("button", name="Install").click()
    expect(page.get_by_role("heading", name="Installed")).to_be_visible()

    first = repo.open_issue(REPORT)
    assert "example_user" in github.wait_until(lambda: first.bot_comments)[0].body
    assert github.app.webhook_secret not in server.output
    assert run_command("doctor", cwd=server.directory).returncode == 0

    server.stop()
    server.start()
    page.goto(server.url)
    expect(install).to_be_visible()
    look("home")
    second = repo.open_issue(REPORT)
    github.wait_until(lambda: second.bot_comments)
