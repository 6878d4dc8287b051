/*
# The API leaves an empty description out of its response. SDKv2 does not tell the two apart.
config: |
  resource "lab_thing" "main" {
    name        = "main"
    description = ""
  }
bugs:
  - builds: [framework]
    rule: empty-became-null
    shows: was cty.StringVal(""), but now null
    state: tainted
    also_after: {'""': '"Reports"'}
    workaround:
      Leave `description` out,:
        [untaint if tainted, edit: {'description = ""': ""}, apply]
      or pass `null` when it is empty. The service's default then applies, which may not be empty, so check it first.:
        [untaint if tainted, edit: {'""': "null"}, apply]
  - builds: [framework-no-readback]
    rule: diff-undetermined # the plan prints no line for null against ""
    seen_in: plan
    shows: will be updated in-place
after_fix: [edit: {'""': '"Reports"'}, apply, edit: {'"Reports"': "null"}, apply]
*/

package scenarios

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) {
		if stored["description"] == "" {
			delete(stored, "description")
		}
	}

	lab.Framework.Attributes["description"] = fwschema.StringAttribute{Optional: true}
	if !lab.Fixed {
		return
	}
	type model struct {
		kit.Common
		Description types.String `tfsdk:"description"`
	}
	lab.Framework.Flatten = kit.WithModel(func(_ context.Context, remote kit.Object, data *model) diag.Diagnostics {
		response := struct{ Description string }{remote.String("description")}
		// fix: framework
		if response.Description != data.Description.ValueString() { // null reads as ""
			data.Description = types.StringValue(response.Description)
		}
		// end
		return nil
	})
})
