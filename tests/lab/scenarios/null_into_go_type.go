/*
# An import starts from a state that is all null, and the model holds a nested object in a plain struct.
config: |
  resource "lab_thing" "main" {
    name     = "main"
    settings = { mode = "fast" }
  }
bugs:
  - builds: [framework]
    rule: null-into-go-type
    seen_in: import test
    shows: Received null value, however the target type cannot handle null values
*/

package scenarios

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.Framework.Attributes["settings"] = fwschema.SingleNestedAttribute{
		Required:   true,
		Attributes: map[string]fwschema.Attribute{"mode": fwschema.StringAttribute{Required: true}},
	}
	type SettingsModel struct {
		Mode types.String `tfsdk:"mode"`
	}
	var model any = &struct {
		kit.Common
		Settings SettingsModel `tfsdk:"settings"`
	}{}
	if lab.Fixed {
		model = &struct {
			kit.Common
			// fix: framework
			Settings *SettingsModel `tfsdk:"settings"` // a pointer can be nil
			// end
		}{}
	}
	lab.Framework.Flatten = func(ctx context.Context, remote kit.Object, state *tfsdk.State) diag.Diagnostics {
		return append(state.Get(ctx, model), kit.FlattenAll(ctx, remote, state)...)
	}
})
