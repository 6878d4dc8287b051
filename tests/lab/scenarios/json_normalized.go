/*
# The API parses the policy and writes it out again, compact and sorted.
config: |
  locals {
    text = "{ \"retries\": 3, \"effect\": \"allow\" }"
  }
  resource "lab_thing" "main" {
    name   = "main"
    policy = local.text
  }
bugs:
  - builds: [framework]
    rule: json-reserialized
    also_in: strict
    shows: but now cty.StringVal("{\"effect\":\"allow\",\"retries\":3}")
    state: tainted
    also_after: {local.text: '"{}"'}
    workaround:
      'Build the value with `jsonencode()`: it writes the compact, sorted form that this API returns.':
        [untaint if tainted, edit: &encoded {local.text: jsonencode(jsondecode(local.text))}, apply]
    avoid:
      plan modifier: [restart: harmful, apply fails: Provider produced invalid plan]
  - builds: [sdkv2, framework-no-readback]
    rule: json-diff
    seen_in: plan
    also_in: test
    shows: "# whitespace changes"
    workaround:
      Match the stored text; after `terraform apply -refresh-only`, `terraform show -json` prints it.:
        - apply: -refresh-only
        - state has: {policy: '{"effect":"allow","retries":3}'}
        - edit: {local.text: '"{\"effect\":\"allow\",\"retries\":3}"'}
        - apply
      If it is compact with sorted keys, `jsonencode()` does that.:
        [edit: *encoded, apply]
after_fix: [edit: {allow: deny}, apply, api has: {policy: '{"effect":"deny","retries":3}'}]
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/structure"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["policy"] = compact(stored.String("policy")) }

	lab.SDK.Schema["policy"] = &schema.Schema{Type: schema.TypeString, Required: true}
	lab.Framework.Attributes["policy"] = fwschema.StringAttribute{Required: true}
	if lab.Fixed && lab.Strict {
		lab.SDK.Flatten = func(d *schema.ResourceData, remote kit.Object) error {
			response := struct{ Policy string }{remote.String("policy")}
			// fix: sdkv2-strict
			if !structure.SuppressJsonDiff("", d.Get("policy").(string), response.Policy, d) {
				return d.Set("policy", response.Policy)
			}
			// end
			return nil
		}
		return
	}
	if lab.Fixed {
		lab.SDK.Schema["policy"] = &schema.Schema{
			Type: schema.TypeString, Required: true,
			// fix: sdkv2
			DiffSuppressFunc:      structure.SuppressJsonDiff,
			DiffSuppressOnRefresh: true,
			// end
		}
		lab.Framework.Attributes["policy"] = fwschema.StringAttribute{
			Required: true,
			// fix: framework
			CustomType: jsontypes.NormalizedType{},
			// end
		}
	}
	if lab.Harmful {
		lab.Framework.Plan = kit.RewritePlanned("policy", compact)
	}
})

func compact(document string) string {
	normalized, _ := structure.NormalizeJsonString(document)
	return normalized
}
