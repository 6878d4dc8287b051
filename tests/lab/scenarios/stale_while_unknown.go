/*
# The provider works out the endpoint at plan time, but keeps the old one while the host is unknown.
with_config: true
config: |
  resource "terraform_data" "host" {
    input = "blue"
  }
  resource "lab_thing" "main" {
    name = "main"
    host = terraform_data.host.output
  }
before: [apply, edit: {blue: green}]
bugs:
  - builds: [sdkv2, framework]
    rule: computed-replanned
    shows: invalid new value for .endpoint
    state: untouched
    workaround:
      Plan and apply again; the second run usually passes.:
        [apply]
*/

package scenarios

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	input, output := "host", "endpoint"
	lab.API.OnWrite = func(stored kit.Object) { stored[output] = stored.String(input) + ":443" }

	lab.SDK.Schema[input] = &schema.Schema{Type: schema.TypeString, Required: true}
	lab.SDK.Schema[output] = &schema.Schema{Type: schema.TypeString, Computed: true}
	lab.SDK.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
		if lab.Fixed {
			// fix: sdkv2
			if d.HasChange(input) || !d.NewValueKnown(input) { // input: the argument that it is derived from
				return d.SetNewComputed("endpoint")
			}
			// end
		}
		if host := d.Get(input).(string); host != "" {
			return d.SetNew(output, host+":443")
		}
		return nil
	}

	lab.Framework.Attributes[input] = fwschema.StringAttribute{Required: true}
	lab.Framework.Attributes[output] = fwschema.StringAttribute{
		Computed:      true,
		PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
	}
	lab.Framework.Plan = func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		var plan struct {
			kit.Common
			Input    types.String `tfsdk:"host"`
			Endpoint types.String `tfsdk:"endpoint"`
		}
		resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
		if !plan.Input.IsUnknown() {
			plan.Endpoint = types.StringValue(plan.Input.ValueString() + ":443")
		}
		if lab.Fixed {
			// fix: framework
			if !req.Config.Raw.IsFullyKnown() { // or test only the arguments that it is derived from
				plan.Endpoint = types.StringUnknown()
			}
			// end
		}
		resp.Diagnostics.Append(resp.Plan.Set(ctx, &plan)...)
	}
})
