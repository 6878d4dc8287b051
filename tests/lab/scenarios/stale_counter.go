/*
# The version rises with every update, yet UseStateForUnknown plans it from the old state.
config: |
  resource "lab_thing" "main" {
    name  = "main"
    query = "first"
  }
before: [apply, edit: {first: second}]
bugs:
  - builds: [framework]
    rule: counter-planned-from-state
    also_in: strict
    shows: ".version: was cty.NumberIntVal(1), but now cty.NumberIntVal(2)"
    state: saved
    workaround:
      'Run `terraform plan`. It should be empty. If it says "tainted", do not apply: that would replace the object.':
        [plan is empty, api has: {query: second}, apply]
    avoid:
      it promises that the value will not change: [apply, edit: {second: third}, apply fails: inconsistent result]
*/

package scenarios

import (
	"context"

	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	output := "version"
	lab.SDK.Schema["query"] = &schema.Schema{Type: schema.TypeString, Required: true}
	lab.SDK.Schema[output] = &schema.Schema{Type: schema.TypeInt, Computed: true}
	lab.Framework.Attributes["query"] = fwschema.StringAttribute{Required: true}
	lab.Framework.Attributes[output] = fwschema.Int64Attribute{
		Computed:      true,
		PlanModifiers: []planmodifier.Int64{int64planmodifier.UseStateForUnknown()},
	}
	if lab.Fixed {
		lab.SDK.CustomizeDiff = schema.Resource{
			// fix: sdkv2
			CustomizeDiff: customdiff.ComputedIf("version", func(_ context.Context, d *schema.ResourceDiff, _ any) bool {
				return len(d.GetChangedKeysPrefix("")) > 0
			}),
			// end
		}.CustomizeDiff
		lab.Framework.Attributes[output] = fwschema.Int64Attribute{
			// fix: framework
			Computed: true, // and no UseStateForUnknown
			// end
		}
	}
})
