import pytest

from bot.terraform.errors.consistency import INCONSISTENT_FINAL_PLAN
from bot.terraform.errors.panics import PLUGIN_CRASH
from bot.terraform.errors.unsaved_state import STATE_NOT_SAVED
from bot.terraform.evidence.configuration import Reference
from bot.terraform.plans.resources import NON_EMPTY_PLAN
from bot.terraform.report import Versions
from bot.terraform.values import Bool, Text
from tests.terraform.samples import fenced, only_report, prefixed, read_paste, result_error, update

HCL = """
provider "acme" {
  default_tags {
    tags = { At = timestamp() }
  }
}
locals {
  digest = local.inner
  inner  = filemd5(acme_file.zip.path)
}
data "acme_image" "i" {
  depends_on = [acme_queue.main]
}
resource "acme_queue" "broken" {
  name = "unclosed
resource "acme_queue" "main" {
  ...
  fifo   = false
  name   = "not a_call() nor a_type.label" # nor_this()
  hash   = local.digest
  image  = "${data.acme_image.i[0].id}-${var.suffix}"
  ports  = [for my_rule in var.rules : my_rule.range.from]
  limits = { burst = 1 }
  dynamic "rule" {
    for_each = acme_subnet.all
    content {
      port = rule.value
    }
  }
  lifecycle { ignore_changes = [tags["a"], rule[0].port] }
"""


@pytest.mark.parametrize("text", [HCL, fenced(HCL), prefixed(HCL, "> "), HCL.replace("\n", "\r\n")])
def test_a_configuration_is_read_though_cut_off_and_beside_a_broken_block(text):
    configuration = read_paste(text).configuration
    (queue,) = configuration.find("resource", "acme_queue", "main")
    assert [queue.configures(path) for path in ("rule.port", "limits.burst", "size")] == [True, True, False]
    assert queue.expression("fifo").literal == Bool(False)
    assert queue.expression("name").literal == Text("not a_call() nor a_type.label")
    assert queue.expression().functions == {"filemd5"}
    assert queue.expression("hash").references == (Reference("acme_file", "zip", "path"),)
    assert queue.expression("image").references == (Reference("acme_image", "i", "id", is_data_source=True),)
    assert queue.expression("image").uses_inputs
    assert queue.expression("ports").references == ()
    assert queue.dynamic_blocks == {"rule"}
    assert [queue.ignores(path) for path in ("tags", "rule.port", "rule")] == [True, True, False]
    assert configuration.find("data")[0].has_depends_on
    assert configuration.default_tags.functions == {"timestamp"}


def test_a_plan_is_no_configuration():
    assert read_paste(update("~ fifo = true -> false")).configuration.blocks == ()


def test_schema_flags_belong_to_their_own_attribute():
    go = read_paste("""
        "rule": {
            Type:     schema.TypeSet,
            Computed: false, // UseStateForUnknown would not help
            Elem: &schema.Resource{Schema: map[string]*schema.Schema{
                "port": {Computed: true},
            }},
        },

        And in the framework:

        names.AttrKMSKeyID: schema.StringAttribute{
            PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},

        ```go
        func (r *queue) ModifyPlan() { d.SetNewComputed("a") }
        ```
    """).go
    assert "TypeSet" in go.attributes["rule"]
    assert not {"Computed", "UseStateForUnknown"} & go.attributes["rule"]
    assert go.attributes["port"] == {"Computed"}
    assert "UseStateForUnknown" in go.attributes["kms_key_id"]
    assert {"ModifyPlan", "SetNewComputed"} <= go.identifiers


def test_prose_is_the_reporters_sentences():
    error = result_error(".a: was known, but now unknown")
    paste = read_paste(
        f"<!-- Be kind. -->It uses `filemd5(acme_file.zip.path)`.\n\n{error}\n\n{fenced('a log')}\nThanks.", title="Bug"
    )
    assert paste.prose.split() == ["Bug", "It", "uses", "`filemd5(acme_file.zip.path)`.", "Thanks."]
    assert paste.prose_expressions.functions == {"filemd5"}
    assert paste.prose_expressions.references == (Reference("acme_file", "zip", "path"),)


def test_an_unclosed_fence_hides_no_later_prose():
    assert "It is back" in read_paste("```hcl\nname = 1\n\nIt is back on every plan.\n\n```\nlog\n```").prose


@pytest.mark.parametrize(
    ("text", "signature"),
    [
        ("acme_queue has a perpetual diff.", NON_EMPTY_PLAN),
        ("The size of acme_queue is not saved to the state.", STATE_NOT_SAVED),
        ("The provider crashes on acme_queue.", PLUGIN_CRASH),
        ("acme_queue gives an inconsistent final plan.", INCONSISTENT_FINAL_PLAN),
    ],
)
def test_a_description_is_marked_as_prose(text, signature):
    report = only_report(text, provider="acme")
    assert (report.signature, report.resource_type, report.prose_only) == (signature, "acme_queue", True)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Error: Inconsistent dependency lock file",
        "Error: Inconsistent conditional result types",
        "When applying changes to acme_queue.main, it hangs.",
        "      - .fifo: planned value cty.False for a non-computed attribute",
        "      - .fifo: was cty.True, but now cty.False",
        "Error: invalid new value for size: must be positive",
        "Error: expanding the plan for the subscription failed",
        "Error: decoding: unhandled null value in response",
        "```diff\n- size = 1\n+ size = 2\n+ rule {\n+ }\n```",
        "Affected:\n- acme_queue.main\n- acme_topic.main\n\nv1 -> v2",
        HCL,
    ],
)
def test_unrelated_text_has_no_report(text):
    assert read_paste(text, provider="acme").reports == ()


@pytest.mark.parametrize(
    ("text", "versions"),
    [
        (
            "Terraform v1.9.2\n+ provider example.com/x/other v9.0.0\n+ provider example.com/x/acme v2.1.0",
            Versions("1.9.2", "2.1.0"),
        ),
        (
            "### Terraform Core Version\n\n1.5.7\n\n### Acme Provider Version\n\n```\n5.67.0\n```",
            Versions("1.5.7", "5.67.0"),
        ),
        ("OpenTofu v1.8.0, provider 0.3.1", Versions("1.8.0", "0.3.1")),
        ("Stack trace from the terraform-provider-acme_v4.0.0_x5 plugin:", Versions(provider="4.0.0")),
        (
            "terraform-plugin-sdk/v2 v2.37.0, terraform-plugin-framework@v1.15.1",
            Versions(sdk="2.37.0", framework="1.15.1"),
        ),
        ('Acme 8.5.0 at 10.0.0.1, other provider 3.0.0, version = "~> 5.0"', Versions()),
        ("### Terraform (and Acme Provider) Version\n\n1.1.4", Versions()),
    ],
)
def test_versions_are_told_apart(text, versions):
    assert read_paste(text, provider="acme").versions == versions


@pytest.mark.parametrize(
    ("text", "holds_secret"),
    [
        ("ghp_" + "k3Q9" * 9, True),
        ("-----BEGIN RSA " + "PRIVATE KEY-----\\n" + "MIIk3Q9x" * 8, True),
        ("-----BEGIN RSA " + "PRIVATE KEY-----\n<redacted>", False),
        ("AKIA" + "IOSFODNN7EXAMPLE", False),
        ('password = "var.password"', False),
    ],
)
def test_secrets(text, holds_secret):
    assert read_paste(text).holds_secret is holds_secret
