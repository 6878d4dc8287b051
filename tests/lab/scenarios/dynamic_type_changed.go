/*
# The cluster adds a field to a manifest, which changes the type of the object.
config: |
  resource "lab_thing" "main" {
    name     = "main"
    manifest = { kind = "Job" }
  }
bugs:
  - builds: [framework]
    rule: dynamic-type-changed
    shows: wrong final value type
    state: tainted
    workaround:
      Compare the live object with your configuration, and declare the added field if you want it. Terraform then enforces its value.:
        [untaint, edit: {kind = "Job": 'kind = "Job", policy = "Never"'}, apply]
*/

package scenarios

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored.Map("manifest")["policy"] = "Never" }

	lab.Framework.Attributes["manifest"] = fwschema.DynamicAttribute{Required: true}
	lab.Framework.Flatten = func(ctx context.Context, remote kit.Object, state *tfsdk.State) diag.Diagnostics {
		fieldTypes, fields := map[string]attr.Type{}, map[string]attr.Value{}
		for name, value := range remote.Map("manifest") {
			fieldTypes[name], fields[name] = types.StringType, types.StringValue(value.(string))
		}
		return state.SetAttribute(ctx, path.Root("manifest"), types.DynamicValue(types.ObjectValueMust(fieldTypes, fields)))
	}
})
