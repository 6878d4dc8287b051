/*
# The API lists a member twice, and the provider makes a set of that list.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
bugs:
  - builds: [framework]
    rule: duplicate-set-element
    shows: Duplicate Set Element
*/

package scenarios

import (
	"context"
	"slices"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["members"] = []any{"ana", "bo", "ana"} }
	lab.Framework.Attributes["members"] = fwschema.SetAttribute{Computed: true, ElementType: types.StringType}
	type model struct {
		kit.Common
		Members types.Set `tfsdk:"members"`
	}
	lab.Framework.Flatten = kit.WithModel(func(ctx context.Context, remote kit.Object, data *model) (diags diag.Diagnostics) {
		elements := remote.Strings("members")
		if lab.Fixed {
			// fix: framework
			elements = slices.Compact(slices.Sorted(slices.Values(elements))) // for strings or numbers
			// end
		}
		data.Members, diags = types.SetValueFrom(ctx, types.StringType, elements)
		return diags
	})
})
