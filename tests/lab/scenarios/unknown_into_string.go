/*
# The model has a Go string for an attribute that is unknown in the plan.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
tools: [terraform]
bugs:
  - builds: [framework]
    rule: unknown-into-go-type
    shows: Received unknown value
*/

package scenarios

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.Framework.Attributes["owner"] = fwschema.StringAttribute{Computed: true}
	var model any = &struct {
		kit.Common
		Owner *string `tfsdk:"owner"`
	}{}
	if lab.Fixed {
		model = &struct {
			kit.Common
			// fix: framework
			Owner types.String `tfsdk:"owner"` // not string or *string
			// end
		}{}
	}
	lab.Framework.Plan = func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		resp.Diagnostics.Append(req.Plan.Get(ctx, model)...)
	}
})
