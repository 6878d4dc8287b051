/*
# The API returns an empty list for one that was never sent. SDKv2 does not tell the two apart.
config: |
  resource "lab_thing" "main" {
    name    = "main"
    aliases = null
  }
bugs:
  - builds: [framework]
    rule: null-became-empty
    shows: was null, but now cty.ListValEmpty(cty.String)
    state: tainted
    also_after: {"null": '["www"]'}
    workaround:
      Set `aliases` to `[]` explicitly, if you want that. It may then be sent in place of the service's default.:
        [untaint if tainted, edit: {"null": "[]"}, apply]
    avoid:
      Always storing one form: [restart: harmful, edit: {"null": "[]"}, apply fails: but now null]
  - builds: [framework-no-readback]
    rule: null-vs-empty-diff
    seen_in: plan
    shows: "[] -> null"
    workaround:
      Set `aliases` to `[]` explicitly, if you want that. It may then be sent in place of the service's default.:
        [edit: {"null": "[]"}, apply]
after_fix: [edit: {"null": "[]"}, apply, edit: {"[]": '["www"]'}, apply, api has: {aliases: [www]}]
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
	lab.API.OnWrite = func(stored kit.Object) { stored["aliases"] = append([]any{}, stored.List("aliases")...) }

	lab.Framework.Attributes["aliases"] = fwschema.ListAttribute{Optional: true, ElementType: types.StringType}
	type model struct {
		kit.Common
		Aliases types.List `tfsdk:"aliases"`
	}
	lab.Framework.Flatten = kit.WithModel(func(ctx context.Context, remote kit.Object, data *model) (diags diag.Diagnostics) {
		response := struct{ Aliases []string }{remote.Strings("aliases")}
		switch {
		case lab.Fixed:
			// fix: framework
			if len(response.Aliases) > 0 || len(data.Aliases.Elements()) > 0 {
				data.Aliases, diags = types.ListValueFrom(ctx, data.Aliases.ElementType(ctx), response.Aliases)
			}
			// end
		case lab.Harmful && len(response.Aliases) == 0:
			data.Aliases = types.ListNull(types.StringType)
		default:
			data.Aliases, diags = types.ListValueFrom(ctx, types.StringType, response.Aliases)
		}
		return diags
	})
})
