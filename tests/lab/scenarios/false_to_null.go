/*
# The API leaves false out of its response, and turns the feature on when the field is not sent.
config: |
  resource "lab_thing" "main" {
    name   = "main"
    public = false
  }
bugs:
  - builds: [framework]
    rule: zero-became-null
    shows: was cty.False, but now null
    state: tainted
    avoid:
      Do not remove the argument: [restart: buggy, edit: {public = false: ""}, apply fails: but now cty.True, api has: {public: true}]
after_fix: [api has: {public: null}, edit: {"false": "true"}, apply, api has: {public: true}]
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
		if stored["public"] == false {
			delete(stored, "public")
		} else {
			stored["public"] = true
		}
	}

	lab.Framework.Attributes["public"] = fwschema.BoolAttribute{Optional: true}
	if !lab.Fixed {
		return
	}
	type model struct {
		kit.Common
		Public types.Bool `tfsdk:"public"`
	}
	lab.Framework.Flatten = kit.WithModel(func(_ context.Context, remote kit.Object, data *model) diag.Diagnostics {
		response := struct{ Public bool }{remote["public"] == true}
		// fix: framework
		if response.Public != data.Public.ValueBool() { // null reads as false
			data.Public = types.BoolValue(response.Public)
		}
		// end
		return nil
	})
})
