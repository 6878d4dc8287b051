"""Texts that take a careless pattern or parser quadratic time, or worse. Each function takes a size in characters."""

from tests.terraform.samples import result_error, update

ERROR = result_error('.tier: was cty.StringVal("Gold"), but now cty.StringVal("gold")')


def _repeated(unit, before="", after=""):
    return lambda size: before + unit * (size // len(unit)) + after


def _growing(unit):
    """`unit` takes a length, which grows from one to the next."""
    return lambda size: "".join(map(unit, range(1, int((2 * size) ** 0.5))))


HOSTILE_TEXTS = {
    "backticks": _repeated("`", "see /explain "),
    "unpaired backticks": _growing(lambda length: "`" * length + "a"),
    "short quotes": _repeated("> # a\nb\n"),
    "nested lists": _growing(lambda length: " " * length + "- a\n"),
    "open comments": _repeated("<!--"),
    "spaces": _repeated(" ", "~ a = ", "x"),
    "open strings": _repeated('"\\', "Error: "),
    "broken Go": _repeated("<!--", "```go\nfunc a() { schema.Schema{ ", "\n```"),
    "broken HCL": _repeated('\n a = [for k in b : "${', 'resource "acme_queue" "main" {'),
    "nested jsonencode": lambda size: update("~ a = " + _repeated('jsonencode(\n{\n"b" = ')(size)),
    "open heredocs": lambda size: update(_repeated("~ a = <<-EOT\n")(size)),
    "closed heredocs": lambda size: update(_repeated("~ a = <<-EOT\n    + b\n  EOT\n")(size)),
    "open values": _repeated('cty.StringVal("\\', ERROR),
    "open import values": _repeated('- "a": `\n', "ImportStateVerify attributes not equivalent.\n"),
    "paths": _repeated(".b: "),
    "versions": _repeated("provider 1.2 "),
    "stack frames": _repeated("[", "goroutine 1 [running]:\nexample.com/a.(", ")(0x1)"),
    "panics": _repeated("panic: x\ngoroutine 1 [running]:\n"),
    "failed packages": _repeated("=== RUN   TestA/b\nFAIL\ta/b\t1s\n"),
    "test banners": _repeated("=== RUN   TestA\n--- FAIL: TestB\n"),
}
