"""Whole issues whose headline points away from their cause."""

from bot.diagnosis.engine import diagnose
from bot.diagnosis.rules.catalog import builtin_catalog
from bot.diagnosis.rules.rule import Rule
from bot.diagnosis.symptoms.disclosure import Disclosure
from tests.diagnosis.pastes import changed, final_plan, findings, only_finding, plan, result

SET_ELEMENT = """\
After I rebuild the plugin, the first apply fails and the second passes.

resource "acme_cluster" "main" {
  plugin {
    archive = acme_upload.plugin.path
  }
  plugin {
    index { package = "yaml" }
  }
}

""" + final_plan(
    '.plugin: planned set element cty.ObjectVal(map[string]cty.Value{"archive":cty.NullVal(cty.String), '
    '"index":cty.ListVal([]cty.Value{cty.ObjectVal(map[string]cty.Value{"package":cty.StringVal("yaml")})}), '
    '"mirrors":cty.ListValEmpty(cty.String), "size":cty.UnknownVal(cty.Number)}) '
    "does not correlate with any element in actual",
    address="acme_cluster.main",
)

SET_NOT_SAVED = """\
Read calls d.Set on this non-computed set, but after apply the new value is not saved to the state.

```go
"contact": {
    Type:     schema.TypeSet,
    Optional: true,
},
```
"""

DEFERRED_READ = """\
Terraform v0.11.14

data "acme_addresses" "gateway" {
  depends_on = ["acme_server.gateway"]
}

resource "acme_routes" "main" {
  route {
    target = "${data.acme_addresses.gateway.first}"
  }
}

Every plan shows this change again. I suspect the hash function of the set.

 <= data.acme_addresses.gateway
      id:    <computed>
      first: <computed>

  ~ acme_routes.main
      route.1200345.target:  "ip-1" => ""
      route.~9400871.cidr:   "" => "0.0.0.0/0"
      route.~9400871.target: "" => "${data.acme_addresses.gateway.first}"

Plan: 0 to add, 1 to change, 0 to destroy.
"""

UPSTREAM_OUTPUT = """\
  # runner_script.probe will be updated in-place
  ~ resource "runner_script" "probe" {
      ~ command = "echo on" -> "echo off"
    }

runner_script.probe: Modifying... [id=1]
runner_script.probe: Modifications complete after 0s [id=1]

""" + final_plan(changed('.triggers["seen"]', "on", "off"), address="null_resource.watcher")

COMPUTED_VERSION = f"""\
Since moving to terraform-plugin-framework v1.4.0 the test fails:

    thing_test.go:20: Step 1/2 error: After applying this test step, the plan was not empty.

{plan("~ revision = 4 -> (known after apply)")}
With this modifier it fails later instead:

```go
"revision": schema.Int64Attribute{{
    Computed:      true,
    PlanModifiers: []planmodifier.Int64{{int64planmodifier.UseStateForUnknown()}},
}},
```

{result(changed(".revision", 4, 5))}
"""


def test_a_set_element_names_its_unknown_null_and_empty_members():
    finding = only_finding(SET_ELEMENT, disclosure=Disclosure(is_private=True))
    assert finding.cause == "set-element-mismatch"
    assert "`size` (unknown); `archive` (null); `mirrors` (empty)" in finding.advice.explanation
    assert "apply again" in finding.advice.workaround
    assert "separate resource" in finding.advice.workaround


def test_a_set_that_is_not_saved_is_answered_only_when_asked():
    finding = only_finding(SET_NOT_SAVED)
    assert (finding.signature, finding.cause, finding.confidence) == ("state-not-saved", "not-computed", "low")
    assert "set to a list" in finding.advice.avoid


def test_a_deferred_read_blames_depends_on_and_not_the_set():
    finding = only_finding(DEFERRED_READ)
    assert (finding.cause, finding.owner) == ("deferred-data-source", "configuration")
    assert (finding.resource_type, finding.grouping) == ("acme_routes", "related")
    assert finding.advice.workaround.startswith("Remove `depends_on`")
    assert "Before Terraform 0.13" in finding.advice.explanation


def test_a_changed_output_names_its_source():
    finding = only_finding(UPSTREAM_OUTPUT)
    assert (finding.cause, finding.confidence, finding.upstream_type) == ("upstream-changed", "high", "runner_script")
    assert finding.advice.headline.startswith("`runner_script` changed")
    assert "SetNewComputed" in finding.advice.fixes[0].text


def test_a_cause_that_does_not_say_its_value_is_in_force_ends_the_reassurance():
    own = {"id": "own", "signatures": "non-empty-plan", "cause": "own", "headline": "it is odd", "explanation": "Odd."}
    for in_force in (True, False):
        catalog = builtin_catalog().customised([Rule.model_validate(own | {"in_force": in_force})])
        stale = diagnose(COMPUTED_VERSION, catalog).findings[0]
        assert ("went through" in stale.advice.state) == in_force


def test_a_computed_counter_gives_both_findings_and_rejects_the_modifier():
    stale, noise = findings(COMPUTED_VERSION)
    assert (stale.cause, noise.cause) == ("stale-computed", "computed-noise")
    assert stale.advice.avoid.startswith("Do not keep `UseStateForUnknown`")
    assert "semantic equality" in noise.advice.fixes[0].text
    assert stale.in_test
    assert "went through" in stale.advice.state  # nothing shows that this error is the test's own
