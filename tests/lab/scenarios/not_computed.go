/*
# The provider plans a default for an attribute that is not Computed.
config: |
  resource "lab_thing" "main" {
    name = "main"
    # no tier
  }
bugs:
  - builds: [framework]
    rule: default-without-computed
    shows: for a non-computed attribute
    state: untouched
    workaround:
      Set `tier` explicitly, to the planned value in the error, if you want it. That value is then sent.:
        [edit: {"# no tier": tier = "standard"}, apply]
*/

package scenarios

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.Framework.Attributes["tier"] = fwschema.StringAttribute{Optional: true}
	if lab.Fixed {
		lab.Framework.Attributes["tier"] = fwschema.StringAttribute{
			// fix: framework
			Optional: true,
			Computed: true,
			// end
		}
	}
	lab.Framework.Plan = func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		if kit.ToObject(req.Config.Raw)["tier"] == nil {
			resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("tier"), "standard")...)
		}
	}
})
