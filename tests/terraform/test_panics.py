import pytest

from bot.terraform.errors.panics import PLUGIN_CRASH
from tests.terraform.samples import only_report, prefixed, read_paste

FRAME = "example.com/acme/terraform-provider-acme/v2/queue.(*Resource).Read({0x1, 0x2})\n\t/src/queue.go:1 +0x1\n"
NO_RESPONSE = "Error: Plugin did not respond\n\n  with acme_queue.q,\n  on main.tf line 1:\n\n"
CANCELLED = "Error: Request cancelled\n\nThe plugin6.(*GRPCProvider).ApplyResourceChange request was cancelled."


@pytest.mark.parametrize(
    ("message", "kind"),
    [
        ("runtime error: invalid memory address or nil pointer dereference", "nil-dereference"),
        ("interface conversion: interface {} is nil, not string", "type-assertion"),
        ("runtime error: index out of range [0] with length 0", "index-out-of-range"),
        ("assignment to entry in nil map", "nil-map-write"),
        ("value is null", "cty-null-or-unknown"),
        ("can't use ElementIterator on unknown value", "cty-null-or-unknown"),
        ('Invalid address to set: []string{"owner"}', "invalid-set-address"),
        ("something else", "other"),
    ],
)
@pytest.mark.parametrize("margin", ["", "2031-01-02T03:04:05.{n}Z [DEBUG] plugin.terraform-provider-acme_v1: "])
def test_a_panic(message, kind, margin):
    report = only_report(NO_RESPONSE + prefixed(f"panic: {message}\n\ngoroutine 7 [running]:\n{FRAME}", margin))
    assert (report.resource_type, report.provider) == ("acme_queue", "acme")
    assert (report.panic.kind, report.panic.function) == (kind, "queue.Resource.Read")
    assert (report.panic.file, report.panic.line) == ("/src/queue.go", 1)


def test_the_fault_is_after_a_recovery_and_outside_the_sdk():
    report = only_report(
        "panic: x [recovered]\n\ngoroutine 7 [running]:\nexample.com/acme/log.Recover()\n"
        "panic({0x1})\nreflect.Value.Set(0x1)\n"
        f"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema.(*ResourceData).Set(0x1)\n{FRAME}"
    )
    assert report.panic.function == "queue.Resource.Read"


@pytest.mark.parametrize("text", [NO_RESPONSE, CANCELLED])
def test_a_death_without_a_trace(text):
    report = only_report(text)
    assert (report.signature, report.panic, report.prose_only) == (PLUGIN_CRASH, None, False)


@pytest.mark.parametrize(
    "text",
    [
        "### Panic Output\n\nError: 403 Forbidden",
        "    panic.go:629: cleaning up",
        f"panic: test timed out after 10m0s\n\ngoroutine 7 [running]:\n{FRAME}",
        f"Interrupt received.\n{CANCELLED}",
        "panic: x\n\ngoroutine 1 [running]:\ngithub.com/hashicorp/terraform/internal/dag.Walk(0x1)",
    ],
)
def test_what_is_no_providers_crash(text):
    assert read_paste(text).reports == ()


def test_a_module_need_not_be_named_after_a_host():
    report = only_report("panic: x\n\ngoroutine 7 [running]:\nencoding/json.Unmarshal(0x1)\nacme/queue.read(0x1)")
    assert report.panic.function == "queue.read"


NIL = "panic: runtime error: invalid memory address or nil pointer dereference"


@pytest.mark.parametrize(
    "trace",
    [
        "goroutine 1 [running]:\nexample.com/linter.run(0x1)\n\t/home/terraform-provider-acme/run.go:1 +0x1",
        "goroutine 9 [running]:\nexample.com/operator.sync(0x1)\ncreated by example.com/operator.Start",
    ],
)
def test_another_programs_whole_trace_is_no_providers_crash(trace):
    assert read_paste(f"{NIL}\n\n{trace}").reports == ()


def test_a_trace_that_is_cut_off_in_a_client_library_may_be_a_providers():
    report = only_report(f"{NIL}\n\ngoroutine 9 [running]:\nexample.com/client.get(0x1)")
    assert (report.panic.function, report.prose_only) == ("client.get", False)


@pytest.mark.parametrize(
    ("text", "prose_only"),
    [(NIL, False), (f"- [ ] fix the {NIL} in queues", True), (f'Error: 500: {{"message": "{NIL}"}}', True)],
)
def test_a_quoted_panic_is_not_output(text, prose_only):
    assert only_report(text).prose_only is prose_only


def test_a_call_in_a_sentence_is_no_frame():
    assert only_report(f"{NIL}\nIt began when I added vault.unlock(key).").panic.function is None


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("panic: runtime error: index out of range [0] with length 0 [recovered]", "index-out-of-range"),
        ("runtime error: invalid memory address or nil pointer dereference", "nil-dereference"),
        (f"│ Error: {NIL}", "nil-dereference"),
        ("fatal error: concurrent map read and map write", "concurrent-map-access"),
        ("panic: value is not known", "cty-null-or-unknown"),
    ],
)
def test_a_panic_needs_no_trace(line, kind):
    report = only_report(f"It ends with this:\n\n```\n{line}\n```")
    assert (report.panic.kind, report.prose_only) == (kind, False)


@pytest.mark.parametrize("start", ["panic: ", "Error: setting rule: "])
def test_a_key_that_the_schema_lacks_is_named(start):
    report = only_report(f'{start}Invalid address to set: []string{{"rule", "0", "owner"}}')
    assert (report.panic.kind, report.changes[0].path.dotted) == ("invalid-set-address", "rule.owner")
    assert not report.prose_only


def test_the_sdks_log_line_about_such_a_key_is_no_report():
    assert read_paste('[ERROR] setting state: Invalid address to set: []string{"owner"}').reports == ()


def test_terraforms_own_panic_on_a_null_value_is_not_blamed_on_the_provider():
    report = only_report(
        "!!! TERRAFORM CRASH !!!\n\nvalue is null\ngoroutine 9 [running]:\nruntime/debug.Stack()\n"
        "github.com/hashicorp/terraform/internal/logging.PanicHandler()\npanic({0x1})\n"
        "github.com/zclconf/go-cty/cty.Value.AsString({0x1})\ngithub.com/hashicorp/hcl/v2.Index({0x1})\n"
    )
    assert report.blames_core
    assert not only_report(f"panic: value is null\n\ngoroutine 7 [running]:\n{FRAME}").blames_core
