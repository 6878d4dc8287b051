/*
# Read stores reformatted JSON. A plan modifier hides that difference, but the framework has already planned the
# version as unknown because of it.
config: |
  resource "lab_thing" "main" {
    name       = "main"
    operations = "{ \"when\": \"daily\" }"
  }
bugs:
  - builds: [framework]
    rule: computed-noise
    seen_in: plan
    also_in: test
    shows: -> (known after apply)
    avoid:
      Do not add or keep `UseStateForUnknown`: [restart: harmful, apply, edit: {daily: weekly}, apply fails: ".version: was cty.NumberIntVal(1)"]
after_fix: [edit: {daily: weekly}, apply]
*/

package scenarios

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["operations"] = compact(stored.String("operations")) }

	var sent string
	lab.OnRequest(func(request kit.Object) { sent = request.String("operations") })
	lab.Framework.Fetch = func(_ context.Context, id string) (kit.Object, error) {
		remote, err := lab.API.Get(id)
		remote["operations"] = sent // Create and Update keep the plan's text
		return remote, err
	}

	operations, version := fwschema.StringAttribute{Required: true}, fwschema.Int64Attribute{Computed: true}
	if lab.Fixed {
		operations = fwschema.StringAttribute{
			Required: true,
			// fix: framework
			CustomType: jsontypes.NormalizedType{}, // on the attribute that differs, if it is JSON
			// end
		}
	} else {
		lab.Framework.Plan = hideReformatting
	}
	if lab.Harmful {
		version.PlanModifiers = []planmodifier.Int64{int64planmodifier.UseStateForUnknown()}
	}
	lab.Framework.Attributes["operations"], lab.Framework.Attributes["version"] = operations, version
})

func hideReformatting(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if stored := kit.ToObject(req.State.Raw).String("operations"); stored == compact(kit.ToObject(req.Plan.Raw).String("operations")) {
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("operations"), stored)...)
	}
}
