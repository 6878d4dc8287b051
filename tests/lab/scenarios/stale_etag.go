/*
# The etag changes with every update, yet UseStateForUnknown plans it from the old state.
config: |
  resource "lab_thing" "main" {
    name  = "main"
    query = "first"
  }
before: [apply, edit: {first: second}]
bugs:
  - builds: [framework]
    rule: computed-planned-from-state
    also_in: strict
    shows: ".etag: was cty.StringVal"
    state: saved
    workaround:
      'Run `terraform plan`. It should be empty. If it says "tainted", do not apply: that would replace the object.':
        [plan is empty, api has: {query: second}, apply]
*/

package scenarios

import (
	"context"
	"fmt"

	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["etag"] = fmt.Sprintf("%x", stored["query"]) }

	output := "etag"
	lab.SDK.Schema["query"] = &schema.Schema{Type: schema.TypeString, Required: true}
	lab.SDK.Schema[output] = &schema.Schema{Type: schema.TypeString, Computed: true}
	lab.Framework.Attributes["query"] = fwschema.StringAttribute{Required: true}
	lab.Framework.Attributes[output] = fwschema.StringAttribute{
		Computed:      true,
		PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
	}
	if lab.Fixed {
		lab.SDK.CustomizeDiff = schema.Resource{
			// fix: sdkv2
			CustomizeDiff: customdiff.ComputedIf("etag", func(_ context.Context, d *schema.ResourceDiff, _ any) bool {
				return len(d.GetChangedKeysPrefix("")) > 0
			}),
			// end
		}.CustomizeDiff
		lab.Framework.Attributes[output] = fwschema.StringAttribute{
			// fix: framework
			Computed: true, // and no UseStateForUnknown
			// end
		}
	}
})
