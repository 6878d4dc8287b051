/*
# A plan modifier meant as a default also replaces a configured value.
config: |
  resource "lab_thing" "main" {
    name = "main"
    tier = "gold"
  }
bugs:
  - builds: [framework]
    rule: config-overridden
    shows: does not match config value
    state: untouched
    workaround:
      If the planned value in the error suits you, configure exactly that. It is then sent in place of yours.:
        [edit: {gold: standard}, apply]
after_fix: [api has: {tier: gold}, edit: {tier = "gold": ""}, apply, api has: {tier: standard}]
*/

package scenarios

import (
	"context"

	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.Framework.Attributes["tier"] = fwschema.StringAttribute{
		Optional: true, Computed: true,
		PlanModifiers: []planmodifier.String{standardTier{stringplanmodifier.UseStateForUnknown(), lab.Fixed}},
	}
})

type standardTier struct {
	planmodifier.String // for its descriptions
	fixed               bool
}

func (m standardTier) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if m.fixed {
		// fix: framework
		if !req.ConfigValue.IsNull() { // configured, or not yet known
			return
		}
		// end
	}
	resp.PlanValue = types.StringValue("standard")
}
