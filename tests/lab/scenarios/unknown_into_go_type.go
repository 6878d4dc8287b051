/*
# The provider reads the plan into a Go slice, which cannot hold a value that is not yet known.
config: |
  resource "lab_thing" "zone" {
    name  = "zone"
    zones = []
  }
  resource "lab_thing" "main" {
    name  = "main"
    zones = split(",", lab_thing.zone.id)
  }
bugs:
  - builds: [framework]
    rule: unknown-into-go-type
    also_in: test
    shows: Received unknown value, however the target type cannot handle unknown values
    workaround:
      Write the value as a literal.:
        [edit: {'split(",", lab_thing.zone.id)': '["zone"]'}, apply]
      If it is not set at all, set it; your value then replaces the service's default.:
        - edit: {'zones = split(",", lab_thing.zone.id)': "# no zones"}
        - apply fails: Received unknown value
        - edit: {"# no zones": 'zones = ["zone"]'}
        - apply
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
	lab.Framework.Attributes["zones"] = fwschema.ListAttribute{Optional: true, Computed: true, ElementType: types.StringType}
	var model any = &struct {
		kit.Common
		Zones []string `tfsdk:"zones"`
	}{}
	if lab.Fixed {
		model = &struct {
			kit.Common
			// fix: framework
			Zones types.List `tfsdk:"zones"` // not a slice
			// end
		}{}
	}
	lab.Framework.Plan = func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		resp.Diagnostics.Append(req.Plan.Get(ctx, model)...)
	}
})
