import re
from decimal import Decimal

import pytest

from bot.terraform.report import Reason
from bot.terraform.values import Bool, Hidden, Items, Members, Null, Number, Text, Unknown
from tests.terraform.samples import differences, fenced, only_change, only_report, read_paste, result_error, update


def test_state_is_the_actual_side_and_replacement_leads():
    assert differences(
        update("""
            ~ version = 1 -> (known after apply)
              id      = "1"
            + fifo    = true
            - note    = "a -> b" -> null
            ~ secret  = (sensitive value)
            ~ zone    = "a" -> "b" # forces replacement
              # (3 unchanged attributes hidden)
        """)
    ) == [
        ("zone", Text("a"), Text("b")),
        ("fifo", Null(), Bool(True)),
        ("note", Text("a -> b"), Null()),
        ("secret", Hidden(sensitive=True), Hidden(sensitive=True)),
        ("version", Number(Decimal(1)), Unknown()),
    ]


def test_a_list_is_one_change():
    plan = update('~ hosts = [\n  - "a",\n    "b",\n  + "a",\n]')
    assert differences(plan) == [("hosts", Items((Text("a"), Text("b"))), Items((Text("b"), Text("a"))))]


def test_a_collection_that_becomes_unknown():
    plan = update('~ meta = {\n  - "k" = "v"\n} -> (known after apply)')
    assert differences(plan) == [("meta", Members({"k": Text("v")}, is_map=True), Unknown())]


def block(sign, **members):
    lines = (f'  {sign} {name} = "{value}"{" -> null" if sign == "-" else ""}\n' for name, value in members.items())
    return f"{sign} grant {{\n{''.join(lines)}}}\n"


def test_set_blocks_are_paired_by_likeness():
    removed = block("-", user="ann", role="read", note="") + block("-", user="bob", role="OWNER")
    added = block("+", user="bob", role="owner") + block("+", user="ann", role="read")
    assert differences(update(removed + added)) == [("grant.role", Text("OWNER"), Text("owner"))]


def test_a_block_without_a_partner_is_whole():
    change = only_change(update(block("-", user="ann") + block("-", user="root") + block("+", user="ann")))
    assert (change.whole_block, change.actual, change.expected) == (True, Members({"user": Text("root")}), Null())


def test_a_json_document_is_rebuilt_on_both_sides():
    plan = update('~ policy = jsonencode(\n~ {\n~ Rules = [\n+ "b",\n]\n- Sid = "" -> null\n}\n)')
    assert differences(plan) == [("policy", Text('{"Rules":[],"Sid":""}'), Text('{"Rules":["b"]}'))]


def test_a_heredoc_tells_its_own_dashes_from_the_plans():
    plan = update("~ values = <<-EOT\n      list:\n      - kept\n    - old\n    + new\n  EOT")
    assert differences(plan) == [("values", Text("list:\n- kept\nold\n"), Text("list:\n- kept\nnew\n"))]


@pytest.mark.parametrize(
    "body",
    [
        "~ doc = jsonencode( # whitespace changes\n{\na = 1\n}\n)",
        "~ doc = <<-EOT\n      text\n  EOT",
        "~ doc = <<-EOT\n    - text\n    + text\n  EOT",
    ],
)
def test_a_change_of_white_space_alone_is_marked(body):
    assert only_report(update(body)).changes[0].whitespace_only


def test_a_fragment_takes_its_type_from_the_title():
    report = only_report('~ limits {\n  ~ window = "1m0s" -> "1m"', title="acme_queue permadiff", provider="acme")
    assert (report.resource_type, report.changes[0].path.dotted, report.recurring) == (
        "acme_queue",
        "limits.window",
        True,
    )


def test_an_old_plan_pairs_set_elements_under_their_hashes():
    assert differences(
        '-/+ module.m.acme_queue.q (new resource required)\n  id: "1" => <computed>\n  size: "1" => "1"\n'
        '  rule.1111111.kind: "tcp" => ""\n  rule.2222222.kind: "" => "TCP" (forces new resource)\n'
    ) == [("rule.kind", Text("tcp"), Text("TCP")), ("id", Text("1"), Unknown())]


def test_an_old_test_keeps_the_count_of_blocks():
    report = only_report(
        "testing.go:1: Step 0 error: After applying this step, the plan was not empty:\n\nDIFF:\n\n"
        'UPDATE: acme_queue.q\n  rule.#: "0" => "1"\n  rule.0.port: "" => "1"\n\nSTATE:\n\nacme_queue.q:\n  ID = 1'
    )
    assert (report.recurring, report.in_test) == (True, True)
    assert [change.path.dotted for change in report.changes] == ["rule", "rule.port"]


def test_a_deferred_read_follows_what_it_disturbs():
    read = '# data.acme_image.i will be read during apply\n<= data "acme_image" "i" {\n+ id = (known after apply)\n}\n'
    queue, image = read_paste(read + update('~ image = "a" -> (known after apply)')).reports
    assert (queue.resource_type, image.is_data_source) == ("acme_queue", True)
    assert image.changes[0].reason is Reason.DEFERRED_READ


def test_a_drift_note_has_the_providers_value_on_the_right():
    note = '# acme_queue.q has changed\n~ resource "acme_queue" "q" {\n~ zone = "a" -> "A"\n}'
    assert differences(note) == [("zone", Text("A"), Text("a"))]
    assert not only_report(f"The second apply prints:\n{fenced(note)}").recurring


EDITED = fenced(update('~ size = "s" -> "m"'))
CREATED = fenced('# acme_queue.q will be created\n+ resource "acme_queue" "q" {\n+ size = "s"\n}')


@pytest.mark.parametrize(
    ("text", "recurring"),
    [
        (f"It shows this change on every plan.\n{EDITED}", True),
        (f"The resource is not idempotent.\n{EDITED}", True),
        (f"It keeps updating the size.\n{EDITED}", True),
        (f"{EDITED}\n### Expected Behavior\nNo changes.", True),
        (f"{EDITED}\n1. terraform apply\n2. terraform plan", True),
        (f"Step 1/1 error: After applying this test step, the refresh plan was not empty.\n{EDITED}", True),
        (f"It is created again on each apply.\n{CREATED}", True),
        (f"Resizing always replaces the queue.\n{EDITED}", False),
        (f"This change ends in `Error: 400` on every run.\n{EDITED}", False),
        (f"The diff persists.\n{EDITED}", True),
        (f"It is stuck in an update loop.\n{EDITED}", True),
        (f"Constant in-place updates.\n{EDITED}", True),
        (f"It wants to change the size although it already matches.\n{EDITED}", True),
        (f"Queue size\n\nRelevant error: none, but it updates on every apply.\n{EDITED}", True),
        (f"A persistent queue update drops messages.\n{EDITED}", False),
        (f"Deletion should be permanent. Changes like this leave litter.\n{EDITED}", False),
        (f"Our drift detection job cannot upload this.\n{EDITED}", False),
        (f"This is not a perpetual diff.\n{EDITED}", False),
        (f"The following plan restarts the queue.\n{EDITED}", False),
        (f"Please keep the messages when updating.\n{EDITED}", False),
        (f"The size is in clear text in every plan.\n{EDITED}", False),
        (f"The API returns 409 each time.\n{EDITED}", False),
        (f"{EDITED}\n\nacme_queue.main: Still modifying... [10s elapsed]", False),
        (f"Here is my plan.\n{EDITED}", False),
        (f"Every time I change the size, the queue is updated too slowly.\n{EDITED}", False),
        (f"I changed the size, and the next plan shows this.\n{EDITED}", False),
        (f"The update fails every time.\n{EDITED}\nError: 403 Forbidden", False),
        (f"<!-- Say if the diff is perpetual. -->\n{EDITED}", False),
        (f"The next apply prints the password.\n{CREATED}", False),
        (f"A perpetual diff, then:\n{EDITED}\n{result_error('.size: was known, but now unknown')}", False),
    ],
)
def test_a_plan_recurs_only_with_evidence(text, recurring):
    assert read_paste(text).reports[-1].recurring is recurring


def test_an_old_set_element_with_an_unknown_hash_changes_as_a_whole():
    plan = '~ acme_queue.q\n rule.1111111.to: "a" => ""\n '
    plan += 'rule.~2222222.to: "" => "${data.a_b.c.id}"\n rule.~2222222.port: "" => "1"'
    assert differences(plan) == [("rule", Hidden(), Unknown())]


def test_opentofu_marks_both_sides_of_a_replacement():
    plan = update('~ zone = "a" # forces replacement -> (known after apply) # forces replacement')
    assert differences(plan) == [("zone", Text("a"), Unknown())]


def test_a_tainted_resource_is_no_recurring_diff():
    plan = '# acme_queue.q is tainted, so must be replaced\n-/+ resource "acme_queue" "q" {\n~ id = "1" -> "2"\n}'
    assert only_report(f"Each plan replaces it.\n{fenced(plan)}").prose_only


HIDDEN_BLOCK = """{sign} pager {{
    # At least one attribute in this block is (or was) sensitive,
    # so its contents will not be displayed.
  }}"""
SECRET = Hidden(sensitive=True)


@pytest.mark.parametrize(("sign", "sides"), [("+", (Null(), SECRET)), ("-", (SECRET, Null())), ("~", (SECRET, SECRET))])
def test_a_sensitive_block_is_hidden_rather_than_empty(sign, sides):
    assert differences(update(HIDDEN_BLOCK.format(sign=sign))) == [("pager", *sides)]


def test_a_block_that_the_reporter_shortened_is_not_empty():
    assert differences(update("+ pager {\n    ...\n  }")) == [("pager", Null(), Members({}, cut_off=True))]


def test_a_changed_sensitive_mark_belongs_to_the_line_below_its_warning():
    text = update("""
        # Warning: this attribute value will be marked as sensitive and will not
        # display in UI output after applying this change. The value is unchanged.
        ~ key = (sensitive value)
        ~ pin = (sensitive value)
    """)
    assert [change.sensitivity_changed for change in only_report(text).changes] == [True, False]


SCRIPT = update("""
    ~ script = <<-EOT
          cat <<EOT
          EOT
        - mode=fast
        +   mode=FAST
      EOT
    ~ size = 1 -> 2
""")


@pytest.mark.parametrize(
    "paste",
    [SCRIPT, re.sub(r"(?m)^( +)([-+~])", r"\2\1", SCRIPT).replace("~", "!"), re.sub(r"(?m)^ +", "", SCRIPT)],
    ids=["indented", "signs in the first column", "indentation lost"],
)
def test_a_heredoc_may_hold_its_own_terminator(paste):
    (script, before, after), (size, *_) = differences(paste)
    assert (script, size) == ("script", "size")
    assert (before.value.split(), after.value.split()[-1]) == (["cat", "<<EOT", "EOT", "mode=fast"], "mode=FAST")


@pytest.mark.parametrize(
    "text",
    [
        'I notice "- image = "a" -> null # forces replacement " in the output.',
        'acme_queue.main: Modifying... (ID: q)\n  image: "a" => ""\nacme_queue.main: Modifications complete',
        '~image = "a" -> null',
    ],
)
def test_a_change_is_read_away_from_its_plan(text):
    assert differences(text) == [("image", Text("a"), Null())]


def test_a_removed_block_knows_of_others_of_its_name():
    removed = "- rule {\n    - port = 1\n  }\n"
    plans = (update(removed), update(removed + "  rule {\n      port = 2\n  }"))
    assert [only_report(plan).changes[0].has_siblings for plan in plans] == [False, True]


def test_a_value_that_becomes_a_list():
    text = update('~ doc = jsonencode(\n~ {\n~ Action = "a" -> [\n+ "a",\n]\n}\n)')
    assert differences(text) == [("doc", Text('{"Action":"a"}'), Text('{"Action":["a"]}'))]


def test_an_old_plan_says_when_a_sensitive_value_changed():
    text = "~ acme_queue.q\n pin: <sensitive> => <sensitive>\n key: <sensitive> => <sensitive> (attribute changed)"
    assert differences(text) == [("key", SECRET, SECRET)]
