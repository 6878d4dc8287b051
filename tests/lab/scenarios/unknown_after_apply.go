/*
# Create skips a computed attribute when the API has no value for it.
config: |
  resource "lab_thing" "main" {
    name   = "main"
    public = false
  }
bugs:
  - builds: [framework]
    rule: unknown-after-apply
    shows: still indicated an unknown value for lab_thing.main.address
    state: tainted
    workaround:
      Check the object. If it is right and the plan says "tainted", run `terraform untaint` on it.:
        [api has: {public: false}, state has: {address: null}, untaint, apply]
    avoid:
      another apply would destroy it: [apply destroys]
*/

package scenarios

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) { addAddress(lab, lab.Fixed) })

func addAddress(lab *kit.Lab, fixed bool) {
	lab.Framework.Attributes["public"] = fwschema.BoolAttribute{Required: true}
	lab.Framework.Attributes["address"] = fwschema.StringAttribute{Computed: true}
	type model struct {
		kit.Common
		Public  types.Bool   `tfsdk:"public"`
		Address types.String `tfsdk:"address"`
	}
	lab.Framework.Flatten = kit.WithModel(func(_ context.Context, remote kit.Object, data *model) diag.Diagnostics {
		if remote["public"] == true {
			data.Address = types.StringValue("192.0.2.1")
		}
		if fixed {
			// fix: framework
			if data.Address.IsUnknown() {
				data.Address = types.StringNull()
			}
			// end
		}
		return nil
	})
}
