/*
# The API fills in a tier that the schema does not mark Computed.
config: |
  resource "lab_thing" "main" {
    name = "main"
    # no tier
  }
bugs:
  - builds: [framework]
    rule: server-filled-default
    also_in: strict
    shows: was null, but now cty.StringVal("standard")
    state: tainted
    also_after: {"# no tier": tier = "gold"}
    workaround:
      Set `tier` to the value after "but now", if you want it and the provider accepts it. Terraform then enforces that value.:
        [untaint if tainted, edit: &configured {"# no tier": tier = "standard"}, apply]
  - builds: [sdkv2, framework-no-readback]
    rule: server-default-diff
    seen_in: plan
    also_in: test
    shows: '"standard" -> null'
    workaround:
      Set `tier` to the value on the left of the diff, if you want it and the provider accepts it. Terraform then enforces that value.:
        [edit: *configured, apply]
after_fix: [edit: {"# no tier": tier = "gold"}, apply, api has: {tier: gold}]
*/

package scenarios

import (
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) {
		if stored["tier"] == nil {
			stored["tier"] = "standard"
		}
	}

	lab.SDK.Schema["tier"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	lab.Framework.Attributes["tier"] = fwschema.StringAttribute{Optional: true}
	if lab.Fixed {
		lab.SDK.Schema["tier"] = &schema.Schema{
			Type: schema.TypeString,
			// fix: sdkv2
			Optional: true,
			Computed: true,
			// end
		}
		lab.Framework.Attributes["tier"] = fwschema.StringAttribute{
			// fix: framework
			Optional: true,
			Computed: true,
			// end
		}
	}
})
