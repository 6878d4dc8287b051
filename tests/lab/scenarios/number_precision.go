/*
# The API keeps the rate in a 32-bit float.
config: |
  resource "lab_thing" "main" {
    name = "main"
    rate = 0.001
  }
bugs:
  - builds: [framework]
    rule: number-precision-lost
    also_in: strict
    shows: "0.0010000000474974513"
    state: tainted
  - builds: [sdkv2, framework-no-readback]
    rule: precision-diff
    seen_in: plan
    shows: 0.0010000000474974513 -> 0.001
after_fix: [edit: {"0.001": "0.5"}, apply, api has: {rate: 0.5}]
*/

package scenarios

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["rate"] = float64(float32(stored["rate"].(float64))) }

	lab.SDK.Schema["rate"] = &schema.Schema{Type: schema.TypeFloat, Required: true}
	lab.Framework.Attributes["rate"] = fwschema.Float64Attribute{Required: true}
	if !lab.Fixed {
		return
	}
	lab.SDK.Flatten = func(d *schema.ResourceData, remote kit.Object) error {
		response := struct{ Rate float64 }{remote["rate"].(float64)}
		// fix: sdkv2
		if float32(d.Get("rate").(float64)) != float32(response.Rate) {
			return d.Set("rate", response.Rate)
		}
		// end
		return nil
	}
	type model struct {
		kit.Common
		Rate types.Float64 `tfsdk:"rate"`
	}
	lab.Framework.Flatten = kit.WithModel(func(_ context.Context, remote kit.Object, data *model) diag.Diagnostics {
		response := struct{ Rate float64 }{remote["rate"].(float64)}
		// fix: framework
		if float32(data.Rate.ValueFloat64()) != float32(response.Rate) {
			data.Rate = types.Float64Value(response.Rate)
		}
		// end
		return nil
	})
})
