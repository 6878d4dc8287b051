/*
# The API accepts a seed and never returns it.
config: |
  resource "lab_thing" "main" {
    name = "main"
    seed = "starter"
    # no lifecycle
  }
bugs:
  - builds: [framework]
    rule: value-not-returned
    also_in: strict
    shows: was cty.StringVal("starter"), but now
    state: tainted
    also_after: &removed {seed = "starter": ""}
    workaround:
      If you can do without it, remove the argument. The service's default or its old value then applies, so do not if it protects anything.:
        [untaint if tainted, edit: *removed, apply]
    avoid:
      "`Sensitive` would only hide": [restart: harmful, apply fails: inconsistent values for sensitive attribute]
  - builds: [sdkv2, framework-no-readback]
    rule: value-not-read-back
    seen_in: plan
    shows: + seed = "starter"
    workaround:
      If the setting is in effect, add `seed` to `ignore_changes`. Later edits to it are then not applied.:
        [edit: {"# no lifecycle": "lifecycle { ignore_changes = [seed] }"}, apply]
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
	lab.API.OnWrite = func(stored kit.Object) { delete(stored, "seed") }

	lab.SDK.Schema["seed"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	lab.Framework.Attributes["seed"] = fwschema.StringAttribute{Optional: true, Sensitive: lab.Harmful}
	if !lab.Fixed {
		return
	}
	lab.SDK.Flatten = func(d *schema.ResourceData, remote kit.Object) error {
		response := struct{ Seed string }{remote.String("seed")}
		// fix: sdkv2
		if response.Seed != "" {
			return d.Set("seed", response.Seed)
		}
		// end
		return nil
	}
	type model struct {
		kit.Common
		Seed types.String `tfsdk:"seed"`
	}
	lab.Framework.Flatten = kit.WithModel(func(_ context.Context, remote kit.Object, data *model) diag.Diagnostics {
		response := struct{ Seed string }{remote.String("seed")}
		// fix: framework
		if response.Seed != "" {
			data.Seed = types.StringValue(response.Seed)
		}
		// end
		return nil
	})
})
