/*
# The API returns an empty description for one that was never sent.
config: |
  resource "lab_thing" "main" {
    name        = "main"
    description = null
  }
tools: [terraform]
bugs:
  - builds: [framework]
    rule: null-became-empty
    shows: was null, but now cty.StringVal("")
after_fix: [edit: {"null": '""'}, apply, edit: {'""': '"Reports"'}, apply, api has: {description: Reports}]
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
	lab.API.OnWrite = func(stored kit.Object) { stored["description"] = stored.String("description") }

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
