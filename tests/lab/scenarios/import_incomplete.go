/*
# Read never sets the owner. Only an import shows it, since the plan supplies the value otherwise.
config: |
  resource "lab_thing" "main" {
    name  = "main"
    owner = "data-team"
  }
bugs:
  - builds: [sdkv2, framework]
    rule: import-incomplete
    seen_in: import test
    shows: ImportStateVerify attributes not equivalent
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
	key := "owner"
	lab.SDK.Schema[key] = &schema.Schema{Type: schema.TypeString, Optional: true}
	lab.SDK.Flatten = func(d *schema.ResourceData, remote kit.Object) error {
		if response := (struct{ Owner string }{remote.String(key)}); lab.Fixed {
			// fix: sdkv2
			if err := d.Set("owner", response.Owner); err != nil {
				return err
			}
			// end
		}
		return d.Set("name", remote["name"])
	}

	lab.Framework.Attributes[key] = fwschema.StringAttribute{Optional: true}
	type model struct {
		kit.Common
		Owner types.String `tfsdk:"owner"`
	}
	lab.Framework.Flatten = kit.WithModel(func(_ context.Context, remote kit.Object, data *model) diag.Diagnostics {
		if response := (struct{ Owner string }{remote.String(key)}); lab.Fixed {
			// fix: framework
			data.Owner = types.StringValue(response.Owner)
			// end
		}
		return nil
	})
})
