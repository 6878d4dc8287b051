/*
# The API leaves an empty list out of its response.
config: |
  resource "lab_thing" "main" {
    name    = "main"
    aliases = []
  }
tools: [terraform]
bugs:
  - builds: [framework]
    rule: empty-became-null
    shows: was cty.ListValEmpty(cty.String), but now null
after_fix: [edit: {"[]": '["www"]'}, apply, edit: {'["www"]': "null"}, apply]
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
		if len(stored.List("aliases")) == 0 {
			delete(stored, "aliases")
		}
	}

	lab.Framework.Attributes["aliases"] = fwschema.ListAttribute{Optional: true, ElementType: types.StringType}
	if !lab.Fixed {
		return
	}
	type model struct {
		kit.Common
		Aliases types.List `tfsdk:"aliases"`
	}
	lab.Framework.Flatten = kit.WithModel(func(ctx context.Context, remote kit.Object, data *model) (diags diag.Diagnostics) {
		response := struct{ Aliases []string }{remote.Strings("aliases")}
		// fix: framework
		if len(response.Aliases) > 0 || len(data.Aliases.Elements()) > 0 {
			data.Aliases, diags = types.ListValueFrom(ctx, data.Aliases.ElementType(ctx), response.Aliases)
		}
		// end
		return diags
	})
})
