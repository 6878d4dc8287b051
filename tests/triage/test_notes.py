"""Quotations and images in a maintainer's note."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.triage.notes import quoted_note

PICTURE = "https://example.test/a.png"


@pytest.mark.parametrize(
    ("note", "shown"),
    [
        ("> It is your bug\n\nIt is not.", "> > It is your bug\n>\n> It is not."),
        ("No:\n> > One\n>\n> Two\n>\n> Three", "> No:\n>\n> > > One\n> >\n> > Two\n> >\n> > Three"),
        ("> ```\n> a\n> ```\nNo.", "> > ```text\n> > a\n> > ```\n>\n> No."),
    ],
)
def test_a_quotation_stays_a_quotation(note, shown):
    assert quoted_note(note) == shown


@pytest.mark.parametrize(
    ("image", "words"),
    [
        (f"![The plan]({PICTURE})", "The plan"),
        (f"![]({PICTURE})", "image"),
        (f"![The plan][P]\n\n[p]: {PICTURE}", "The plan"),
        (f"![plan][]\n\n[plan]: <{PICTURE}>", "plan"),
        (f"![plan]\n\n[plan]: {PICTURE} 'Title'", "plan"),
        (f'<img width="600" alt="Image" src="{PICTURE}" />', "Image"),
        (f"<IMG alt='a > [b]'\n  src={PICTURE}>", "a > b"),
    ],
)
@pytest.mark.parametrize("before", ["", "See "])
def test_an_image_becomes_a_link(before, image, words):
    assert quoted_note(before + image).splitlines()[0] == f"> {before}[{words}]({PICTURE})"


def test_an_image_in_code_stays_as_it_was_written():
    assert quoted_note(f"Write `![a]({PICTURE})`") == f"> Write `![a]({PICTURE})`"


_PIECES = ["!", "![a]", "[a]", "(b)", "[", "]", "`", "\\", "\n", "\n\n", "> ", "- ", "[a]: b", "<img src=b>", " @team"]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(_PIECES)).map("".join))
def test_no_note_shows_an_image_or_leaves_its_quote(note):
    quoted = quoted_note(note)
    assert "<img" not in MarkdownIt("commonmark").render(quoted)
    assert all(line.startswith(">") for line in quoted.split("\n"))
