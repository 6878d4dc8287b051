/*
# The provider stores the zero value of types.List, which has no element type.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
bugs:
  - builds: [framework]
    rule: model-differs-from-schema
    also_in: test
    shows: MISSING TYPE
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
	lab.Framework.Attributes["zones"] = fwschema.ListAttribute{Optional: true, ElementType: types.StringType}
	type model struct {
		kit.Common
		Zones types.List `tfsdk:"zones"`
	}
	lab.Framework.Flatten = kit.WithModel(func(_ context.Context, _ kit.Object, data *model) diag.Diagnostics {
		elementType := types.StringType
		data.Zones = types.List{}
		if lab.Fixed {
			// fix: framework
			data.Zones = types.ListNull(elementType) // not types.List{}
			// end
		}
		return nil
	})
})
