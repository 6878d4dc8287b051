import pytest
from pydantic import BaseModel, ConfigDict

from bot.diagnosis.rules.documents import MAX_BYTES, DocumentError, document_text, load_document, lost_text


class Item(BaseModel):
    model_config = ConfigDict(extra="forbid")
    name: str
    size: int = 0


class Shelf(BaseModel):
    items: list[Item] = []


def refusal(text):
    with pytest.raises(DocumentError) as caught:
        load_document(document_text(text.encode(), "shelf.yml"), Shelf, "shelf.yml")
    return caught.value


@pytest.mark.parametrize("text", ["items:\n  - name: a\n", "\ufeffitems:\r\n  - name: a\r\n"])
def test_a_file_loads_however_it_was_saved(text):
    assert load_document(text, Shelf, "shelf.yml").items == [Item(name="a")]


def test_comments_alone_give_the_defaults():
    assert load_document("# nothing yet\n", Shelf, "shelf.yml") == Shelf()


def test_modest_aliases_work():
    shelf = load_document("items:\n  - &a {name: a, size: 2}\n  - {<<: *a, name: b}\n", Shelf, "shelf.yml")
    assert shelf.items[1] == Item(name="b", size=2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("items:\n  - name: a\n  - name: b\n    size: big\n", "line 4: items[1].size: should be a valid integer"),
        ("items:\n  - size: 1\n", "line 2: items[0].name: required, but missing"),
        ("items:\n  - size: 1\n    nmae: a\n", "line 3: items[0].nmae: unknown key"),
        ("items: []\nitems: []\n", "line 2: items: this key is given twice"),
        ("- a\n", "line 1: should be a mapping"),
        ("items:\n\t- name: a\n", "line 2: not valid YAML"),
        ("items: !!python/object/apply:print [a]\n", "line 1: not valid YAML"),
    ],
)
def test_an_error_names_its_line_field_and_reason(text, message):
    assert str(refusal(text)).startswith(f"shelf.yml, {message}")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("a: 1\r\nb: Café bug, tracked in #796.\r\n", [2]),
        ("text: See #12", [1]),
        ("text: #12 tracks it", [1]),
        ("text: Ask in #terraform first.", [1]),
        ("text: It is tracked in\n  #796.\nb: 1", [1]),
        ("text: 'Tracked in #796.'\nb: |\n  See #12\nc: See x#12", []),
        ("mode: dry-run #12 is the pilot\ntext: Some words # a comment\n  #other: key", []),
    ],
)
def test_a_sentence_that_loses_its_end_to_a_comment_is_found(text, lines):
    assert [error.line for error in lost_text(text, "shelf.yml")] == lines


@pytest.mark.parametrize(("text", "cause"), [("items:\n\t- name: a", "not tabs"), ("a:\xa01\nb: 2", "no-break space")])
def test_an_invisible_character_is_named(text, cause):
    assert cause in refusal(text).reason


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        pytest.param(BOMB, "aliases expand too far", id="bomb"),
        pytest.param("a: &a [*a]", "aliases expand too far", id="cycle"),
        pytest.param("- " * 50_000, "nested deeper", id="deep"),
        pytest.param("#" + "é" * (MAX_BYTES // 2), "larger than 128 KB", id="large"),
        pytest.param("a: 2025-13-45", "not valid YAML", id="date"),
        pytest.param("a: !!bool maybe", "not valid YAML", id="tag"),
        pytest.param("a: \0", "not valid YAML", id="nul"),
    ],
)
def test_unusable_text_is_refused(text, reason):
    assert reason in refusal(text).reason
