/*
# The provider leaves out of an object the attribute that the API did not return.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
bugs:
  - builds: [framework]
    rule: object-differs-from-type
    shows: Missing Object Attribute Value
*/

package scenarios

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	attributeTypes := map[string]attr.Type{"host": types.StringType, "zone": types.StringType}
	lab.Framework.Attributes["endpoint"] = fwschema.ObjectAttribute{Computed: true, AttributeTypes: attributeTypes}
	type model struct {
		kit.Common
		Endpoint types.Object `tfsdk:"endpoint"`
	}
	lab.Framework.Flatten = kit.WithModel(func(_ context.Context, _ kit.Object, data *model) (diags diag.Diagnostics) {
		values := map[string]attr.Value{"host": types.StringValue("main.test")}
		if lab.Fixed {
			name := "zone"
			// fix: framework
			values[name] = types.StringNull() // the null of that attribute's type
			// end
		}
		data.Endpoint, diags = types.ObjectValue(attributeTypes, values)
		return diags
	})
})
