/*
# The API stores a duration in Go's canonical form.
config: |
  resource "lab_thing" "main" {
    name     = "main"
    interval = "1m"
  }
bugs:
  - builds: [framework]
    rule: format-changed
    also_in: strict
    shows: but now cty.StringVal("1m0s")
    state: tainted
    also_after: {1m: 30s}
    workaround:
      Write the form after "but now", once you have checked that it means the same. The object then keeps that one.:
        [untaint if tainted, edit: {1m: 1m0s}, apply]
    avoid:
      plan modifier: [restart: harmful, apply fails: Provider produced invalid plan]
  - builds: [sdkv2, framework-no-readback]
    rule: format-diff
    seen_in: plan
    shows: '"1m0s" -> "1m"'
    workaround:
      Write the value on the left of the diff, if it is valid input and means the same. The object then keeps that one.:
        [edit: {1m: 1m0s}, apply]
after_fix: [edit: {1m: 2m}, apply, api has: {interval: 2m0s}]
*/

package scenarios

import (
	"context"
	"time"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["interval"] = canonical(stored.String("interval")) }

	attribute := &schema.Schema{Type: schema.TypeString, Required: true}
	lab.SDK.Schema["interval"] = attribute
	lab.Framework.Attributes["interval"] = fwschema.StringAttribute{Required: true}
	if lab.Fixed && lab.Strict {
		lab.SDK.Flatten = func(d *schema.ResourceData, remote kit.Object) error {
			response := struct{ Interval string }{remote.String("interval")}
			// fix: sdkv2-strict
			// canonical: parse the value, and print it again
			if canonical(d.Get("interval").(string)) != canonical(response.Interval) {
				return d.Set("interval", response.Interval)
			}
			// end
			return nil
		}
		return
	}
	if lab.Harmful {
		lab.Framework.Plan = kit.RewritePlanned("interval", canonical)
	}
	if !lab.Fixed {
		return
	}
	*attribute = schema.Schema{
		Type: schema.TypeString, Required: true,
		// fix: sdkv2
		DiffSuppressOnRefresh: true,
		DiffSuppressFunc: func(_, old, new string, _ *schema.ResourceData) bool {
			return old != "" && new != "" && canonical(old) == canonical(new) // canonical: parse the value, and print it again
		},
		// end
	}
	type model struct {
		kit.Common
		Interval types.String `tfsdk:"interval"`
	}
	lab.Framework.Flatten = kit.WithModel(func(_ context.Context, remote kit.Object, data *model) diag.Diagnostics {
		response := struct{ Interval string }{remote.String("interval")}
		// fix: framework
		// canonical: parse the value, and print it again
		if canonical(data.Interval.ValueString()) != canonical(response.Interval) {
			data.Interval = types.StringValue(response.Interval)
		}
		// end
		return nil
	})
})

func canonical(duration string) string {
	if parsed, err := time.ParseDuration(duration); err == nil {
		return parsed.String()
	}
	return duration
}
