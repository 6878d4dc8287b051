/*
# Create sends the tier, but Update does not.
config: |
  resource "lab_thing" "main" {
    name = "main"
    tier = "basic"
    # no lifecycle
  }
prose: I changed the tier, and this diff comes back after every apply.
before: [apply, edit: {basic: gold}]
bugs:
  - builds: [sdkv2, framework-no-readback]
    rule: update-ignored
    seen_in: plan
    shows: '"basic" -> "gold"'
    avoid:
      use `ignore_changes` just to quiet the plan: [edit: {"# no lifecycle": "lifecycle { ignore_changes = [tier] }"}, plan is empty, api has: {tier: basic}]
after_fix: [api has: {tier: gold}]
*/

package scenarios

import (
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.SDK.Schema["tier"] = &schema.Schema{Type: schema.TypeString, Required: true}
	lab.Framework.Attributes["tier"] = fwschema.StringAttribute{Required: true}
	lab.OnRequest(func(request kit.Object) {
		if existing, err := lab.API.Get(request.String("name")); err == nil && !lab.Fixed {
			request["tier"] = existing["tier"]
		}
	})
})
