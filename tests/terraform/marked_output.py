"""Every form of output, with a marker in each value, key and label."""

import json
import string
import textwrap

from tests.terraform.samples import (
    BLAME,
    SOURCE,
    boxed,
    fenced,
    final_plan_error,
    invalid_plan_error,
    prefixed,
    result_error,
    wrapped,
)

MARKER = "zqmark"
DYNAMIC = ["body", "config", "rules", "tokens", "tags"]
IMPORT = "Step 2/2 error running import: ImportStateVerify attributes not equivalent. Difference is shown below. "


class MarkedOutput:
    """Each method whose name starts with `form_` gives one form. The provider's own names carry no marker."""

    def __init__(self, chance):
        self.chance = chance

    def one(self, *choices):
        return self.chance.choice(choices)

    def word(self):
        """As bare as an attribute's name, or as a resource's type."""
        return self.one(
            MARKER,
            f"{MARKER}_key",
            f"my_{MARKER}",
            f"{MARKER}Key",
            f"acme_{MARKER}",
            f"{MARKER}9",
            f"{MARKER}9c1d27be84a0",
        )

    def token(self):
        tail = "".join(self.chance.choices(self.one(string.hexdigits[:16], string.ascii_lowercase + "0123"), k=24))
        return f"acme_{self.one('', 'live_', 'api_')}{MARKER}{tail}"

    def text(self):
        word = self.word()
        return self.one(
            word,
            self.token(),
            f"{word}.{MARKER}.{MARKER}",
            f"{MARKER}_db.sales.orders",
            f"see {word} and {word}.main too",
            json.dumps({word: MARKER, "b": {word: 1}}),
            f"a - .{word}: b",
            f"{word} = 1\n{word} = 2\n",
            f"https://{MARKER}.test/{word}?{word}={word}",
        )

    def quoted(self):
        return json.dumps(self.text())

    def address(self):
        module = self.one("", f"module.{self.word()}.", f"module.{self.word()}[{self.quoted()}].")
        return f"{module}acme_queue.{self.word()}{self.one('', '[0]', f'[{self.quoted()}]')}"

    def path(self):
        below = f".{self.chance.choice(DYNAMIC)}{self.one('', '[0]', '.spec', '.properties')}.{self.word()}"
        key = f"[{self.quoted()}]"
        return self.one(".size", ".rule[0].port", f".meta{key}", f".meta{key}.{self.word()}", below, below + key)

    def value(self, depth=0):
        if depth > 1 or self.chance.random() < 0.6:
            return f"cty.StringVal({self.quoted()})"
        inner = self.value(depth + 1)
        return self.one(
            f"cty.ListVal([]cty.Value{{{inner}}})",
            f"cty.MapVal(map[string]cty.Value{{{self.quoted()}:{inner}}})",
            f'cty.ObjectVal(map[string]cty.Value{{"port":cty.NullVal(cty.Number), "host":{inner}}})',
        )

    def complaint(self):
        keyed = f'cty.ObjectVal(map[string]cty.Value{{"{self.word()}":cty.NullVal(cty.String)}})'
        reason = self.one(
            f"was {self.value()}, but now {self.value()}",
            f"was null, but now {self.value()}",
            f"was {self.value()}, but now null",
            f"element {self.quoted()} has vanished",
            f"new element {self.quoted()} has appeared",
            f"planned set element {self.value()} does not correlate with any element in actual",
            f'wrong final value type: attribute "{self.word()}": string required',
            "inconsistent values for sensitive attribute",
        )
        holder = self.one(".rules", f".body.{self.word()}")
        in_document = f"{holder}: planned set element {keyed} does not correlate with any element in actual"
        return self.one(*[f"{self.path()}: {reason}"] * 6, in_document)

    def source(self):
        label = self.word()
        return (
            f'  with {self.address()},\n  on {MARKER}.tf line 3, in resource "acme_queue" "{label}":\n'
            f'   3: resource "acme_queue" "{label}" {{\n'
        )

    def form_result(self):
        return result_error(self.complaint(), self.address())

    def form_final_plan(self):
        return f"{self.address()}: Modifying... [id={self.text()}]\n\n" + final_plan_error(
            self.complaint(), self.address()
        )

    def form_error_in_a_sentence(self):
        return f"I get `Provider produced inconsistent final plan: invalid new value for {self.complaint()}` today."

    def form_reason_alone(self):
        return f"...produced an unexpected new value: {self.complaint()}."

    def form_invalid_plan(self):
        reason = f"planned value {self.value()} does not match config value {self.value()}"
        return invalid_plan_error(f"planned an invalid value for {self.address()}{self.path()}: {reason}")

    def form_unknown_after_apply(self):
        return (
            "Error: Provider returned invalid result object after apply\n\nAfter the apply operation, the provider "
            f"still indicated an unknown value for {self.address()}{self.path()}. All values must be known."
        )

    def form_tolerated(self):
        return (
            f'[WARN] Provider "{SOURCE}" produced an unexpected new value for {self.address()}, but we are tolerating '
            "it because it is using the legacy plugin SDK.\n    The following problems may be the cause:\n"
            f"      - {self.complaint()}\n      - {self.complaint()}"
        )

    def form_conversion(self):
        return (
            f"Error: Value Conversion Error\n\n{self.source()}\nAn unexpected error was encountered trying to build a "
            "value.\n\nReceived unknown value, however the target type cannot handle unknown values.\n\n"
            f"Path: {self.path()[1:]}\nTarget Type: string\nSuggested Type: basetypes.StringValue"
        )

    def form_function_result(self):
        return (
            f"Error: Error in function call\n\n{self.source()}    │ var.{self.word()} is {self.quoted()}\n\n"
            'Call to function "filemd5" failed: function returned an inconsistent result.'
        )

    def form_crash(self):
        message = self.one(f"bad value {self.quoted()}", f"{MARKER}.Load(0x1) failed", "value is null")
        return (
            f"Error: Plugin did not respond\n\n{self.source()}\nThe plugin encountered an error, and failed to respond."
            f"\n\nStack trace from the terraform-provider-acme_v1.2.3 plugin:\n\npanic: {message}\n\n"
            "goroutine 7 [running]:\nexample.com/terraform-provider-acme/internal/queue.flatten(0xc000)\n"
            f"\t/home/{MARKER}/terraform-provider-acme/internal/queue/queue.go:12 +0x1f"
        )

    def form_state_upgrade(self):
        path = f'AttributeName("{self.one("meta", "body")}").ElementKeyString({self.quoted()})'
        detail = self.one(
            f"There was an error reading the saved resource state: {path}: unsupported type",
            f"The current state of {self.address()} was created by a newer provider version than is selected.",
            f"{self.path()}: a number is required",
        )
        return f"Error: Unable to Upgrade Resource State\n\n{self.source()}\n{detail}"

    def form_identity(self):
        printed = self.one(
            'cty.ObjectVal(map[string]cty.Value{{"id":cty.StringVal({}), "region":cty.StringVal({})}})',
            'tftypes.Object["id":tftypes.String, "region":tftypes.String]<"id":tftypes.String<{}>, '
            '"region":tftypes.String<{}>>',
        )
        stored, returned = (printed.format(self.quoted(), self.quoted()) for _ in range(2))
        detail = f"Current Identity: {stored}\n\nNew Identity: {returned}"
        return f"Error: Unexpected Identity Change\n\n{self.source()}\n{detail}"

    def form_json(self):
        _, detail, _ = self.form_result().split("\n\n")
        summary = "Provider produced inconsistent result after apply"
        diagnostic = {"summary": summary, "detail": f"{detail}\n\n{BLAME}", "address": self.address()}
        return json.dumps({"@message": f"Error: {summary}", "diagnostic": diagnostic})

    def script(self):
        word = self.word()
        lines = [
            ["cat <<EOT > a", f"{word} = 1", "EOT"],
            [f"{word} = <<-EOT", f"  {word}", "EOT"],
            ["EOT"],
            [f"{word}=`cat {word}`"],
            ["```", f"~ {word} = 1 -> 2", "```"],
            [f'+ resource "{word}" "a" {{', f'~ {word} = "a" -> "b"', "}"],
            [f"~ {MARKER}_db.{word}", f'{word}: "a" => "b"'],
            ["}", ")", "]"],
        ]
        unchanged = [f"      {line}" for part in self.chance.sample(lines, 3) for line in part]
        return "\n".join([*unchanged, f'    - {word} = "a"', f'    + {word} = "A"', f"    + {word}=="])

    def entry(self):
        word, arrow = self.word(), f"{self.quoted()} -> {self.quoted()}"
        document = f"      ~ {{\n          ~ {word} = {{\n              ~ {word} = {arrow}\n            }}\n"
        return self.one(
            f"~ size = {arrow}",
            f"~ meta = {{\n    ~ {self.quoted()} = {arrow}\n    + {self.quoted()} = {self.quoted()}\n  }}",
            f"~ meta = {{\n    ~ {self.quoted()} = {{\n        ~ {word} = {arrow}\n      }}\n  }}",
            f"~ meta = {{\n      {self.quoted()} = 1\n    ~ {word} = {arrow}\n  }}",
            f"~ {self.chance.choice(DYNAMIC)} = {{\n    ~ {word} = {{\n        ~ {word} = {arrow}\n      }}\n  }}",
            f"~ rules = [\n    ~ {{\n        ~ {word} = {arrow}\n      }},\n  ]",
            f"~ rule {{\n    ~ config = {{\n        ~ {word} = {arrow}\n      }}\n  }}",
            f'~ config = {{\n    - {word} = "moved" -> null\n    + {word}_too = "moved"\n  }}',
            f"~ hosts = [\n    - {self.quoted()},\n    + {self.quoted()},\n  ]",
            f"~ policy = jsonencode(\n{document}          ~ {word} = {arrow}\n        }}\n  )",
            f"~ policy = jsonencode(\n{document}   }}\n}}\n          ~ {word} = {arrow}\n        }}\n  )",
            f"...\n        ~ {word} = {arrow}",
            f"~ script = <<-EOT\n{self.script()}\n  EOT",
            f"- rule {{\n    - meta = {{\n        - {self.quoted()} = 1\n      }} -> null\n  }}\n"
            f"+ rule {{\n    + meta = {{\n        + {self.quoted()} = 2\n      }}\n  }}",
        )

    def form_plan(self):
        body = textwrap.indent("\n".join(['  id = "1"', *(self.entry() for _ in range(2))]), " " * 6)
        return (
            f'  # {self.address()} will be updated in-place\n  ~ resource "acme_queue" "{self.word()}" {{\n{body}\n'
            "    }\n\nPlan: 0 to add, 1 to change, 0 to destroy.\n\n"
            f"Changes to Outputs:\n  ~ {self.word()} = {self.quoted()} -> {self.quoted()}"
        )

    def form_plan_fragment(self):
        return textwrap.indent(self.entry(), " " * 6)

    def form_fragment_of_a_document(self):
        lines = (f"~ {self.word()} = {self.quoted()} -> {self.quoted()}" for _ in range(3))
        return textwrap.indent("\n".join(lines), " " * self.one(10, 14, 18))

    def flat_key(self):
        word = self.word()
        return self.one("size", f"rule.0.{word}", f"meta.{word}", f"rule.0.meta.{word}.0.{word}", f"tags.0.{word}")

    def form_old_plan(self):
        lines = (f"      {self.flat_key()}: {self.quoted()} => {self.quoted()}" for _ in range(3))
        return "\n".join([f"  ~ acme_queue.{self.word()}", *lines])

    def form_old_mismatch(self):
        key = self.flat_key()
        diff = f'"{key}":*terraform.ResourceAttrDiff{{Old:{self.quoted()}, New:{self.quoted()}, NewComputed:false}}'
        return (
            f"* acme_queue.{self.word()}: diffs didn't match during apply.\n\nResource ID: acme_queue.{self.word()}\n"
            f"Mismatch reason: attribute mismatch: {key}\nDiff One: {diff}\nDiff Two: {diff}"
        )

    def form_import_difference(self):
        pair = f'{{"a": 1, "{self.word()}": 2}}'
        entry = self.one(
            f'- \t"{self.flat_key()}": {self.quoted()},',
            f'  \t"policy": strings.Join({{\n- \t\t`{pair}`,\n+ \t\t{self.quoted()},\n  \t}}, ""),',
            f'  \t"policy": string(\n- \t\t`{pair}`,\n+ \t\t`{pair} `,\n  \t),',
            f'  \t"policy": (\n  \t\t"""\n  \t\t{{\n- \t\t  "{self.word()}": 1,\n  \t\t}}\n  \t\t"""\n  \t),',
        )
        return f"{IMPORT}The - symbol indicates attributes missing.\n\n  map[string]string{{\n{entry}\n  }}"

    def form_old_import_difference(self):
        entry = f' (string) (len=4) "{self.flat_key()}": (string) (len=1) {self.quoted()}'
        dump = "(map[string]string) (len=1) {{\n{}\n}}\n\n"
        return f"{IMPORT}Top is actual, bottom is expected.\n\n{dump.format(entry)}{dump.format('')}"

    def around(self):
        """What else a reporter pastes."""
        word = self.word()
        return self.one(
            "",
            f"Authorization: Bearer {self.token()}",
            f"The token is acme_{MARKER}, and it was fine with {self.token()} before.",
            f"It reads {MARKER}_db.sales.orders, and then {MARKER}_db.orders will be updated.",
            fenced(f'resource "acme_queue" "{word}" {{\n  size = {self.quoted()}\n  body = {{ {word} = 1 }}\n}}'),
            fenced(f'resource "acme_queue" "{word}" {{\n  size = \'{MARKER}_db.sales.orders\'\n}}'),
            f"Terraform v1.9.0-rc{MARKER}\n+ provider {SOURCE} v1.2.3-beta.{MARKER}",
        )

    def issue(self, form):
        """A title and a body, pasted in one of the ways that people do, and perhaps cut off."""
        output = getattr(self, form)()
        ways = [output, boxed(output), prefixed(output, "2026-01-02T03:04:{n}Z "), prefixed(output, "> ")]
        if output.startswith("Error: "):  # Terraform wraps only these
            ways.append(wrapped(output, self.chance.randrange(50, 120)))
        output = self.one(*ways)
        if self.chance.random() < 0.25:
            output = output[: self.chance.randrange(len(output) // 2, len(output))]
        body = f"This shows on every plan.\n\n{self.around()}\n\n{self.one(output, fenced(output))}\n\n{self.around()}"
        title = self.one("Apply fails", f"Creating {MARKER}_db.reporting fails", f"Fails with {self.token()}")
        return title, self.one(body, body.replace("\n", "\r\n"))


FORMS = [name for name in vars(MarkedOutput) if name.startswith("form_")]
