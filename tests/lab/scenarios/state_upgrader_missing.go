/*
# A release renames an argument that the API never returns and raises the schema's version, but adds no upgrader.
config: |
  resource "lab_thing" "main" {
    name = "main"
    seed = "starter"
  }
before: [on previous release: [apply], edit: {seed: template}]
bugs:
  - builds: [framework]
    rule: state-upgrader-missing
    seen_in: failed plan
    shows: expecting an implementation for version 0 upgrade
    state: untouched
    workaround:
      Pin the last provider version that worked.: [use release: previous, edit: {template: seed}, apply]
      If its upgrade guide names a release to pass through, apply with that one first.:
        [use release: fixed, apply: -refresh-only, use release: buggy, apply]
    avoid:
      Do not edit `schema_version` by hand: [set schema version: 1, apply destroys]
*/

package scenarios

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	argument := fwschema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}}
	lab.Framework.Flatten = func(context.Context, kit.Object, *tfsdk.State) diag.Diagnostics { return nil }
	if lab.Previous {
		lab.Framework.Attributes["seed"] = argument
		return
	}
	schemaV0 := lab.Framework.SchemaWith("seed", argument)
	lab.Framework.Attributes["template"], lab.Framework.Version = argument, 1
	if !lab.Fixed {
		return
	}
	upgradeFromV0 := func(ctx context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
		var old struct {
			kit.Common
			Seed types.String `tfsdk:"seed"`
		}
		resp.Diagnostics.Append(req.State.Get(ctx, &old)...)
		resp.Diagnostics.Append(resp.State.Set(ctx, struct {
			kit.Common
			Template types.String `tfsdk:"template"`
		}{old.Common, old.Seed})...)
	}
	lab.Framework.Upgraders = func() map[int64]resource.StateUpgrader {
		// fix: framework
		return map[int64]resource.StateUpgrader{
			0: {PriorSchema: &schemaV0, StateUpgrader: upgradeFromV0},
		}
		// end
	}()
})
