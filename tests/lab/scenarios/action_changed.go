/*
# Moving to the archive class needs a new object, which the provider cannot see while the class is unknown.
config: |
  resource "terraform_data" "class" {
    input = "standard"
  }
  resource "lab_thing" "main" {
    name  = "main"
    class = terraform_data.class.output
  }
before: [apply, edit: {standard: archive}]
replaces: true
bugs:
  - builds: [sdkv2, framework]
    rule: action-changed
    shows: changed the planned action from Update to DeleteThenCreate
    state: untouched
    workaround:
      Run a new plan and read it before you apply.:
        [plan shows: must be replaced, apply]
    avoid:
      Do not retry blindly: [apply destroys]
after_fix: [edit: {archive: standard}, apply]
*/

package scenarios

import (
	"context"

	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	key := "class"
	needsReplacement := func(class any) bool { return class == "archive" }

	lab.SDK.Schema[key] = &schema.Schema{Type: schema.TypeString, Required: true}
	lab.SDK.CustomizeDiff = customdiff.ForceNewIf(key, func(_ context.Context, d *schema.ResourceDiff, _ any) bool {
		if lab.Fixed {
			// fix: sdkv2
			if !d.NewValueKnown(key) { // key: the argument that decides on replacement
				return true
			}
			// end
		}
		return d.HasChange(key) && needsReplacement(d.Get(key))
	})

	replaceIf := func(_ context.Context, req planmodifier.StringRequest, resp *stringplanmodifier.RequiresReplaceIfFuncResponse) {
		resp.RequiresReplace = needsReplacement(req.PlanValue.ValueString())
		if lab.Fixed {
			// fix: framework
			if req.PlanValue.IsUnknown() {
				resp.RequiresReplace = true
			}
			// end
		}
	}
	lab.Framework.Attributes[key] = fwschema.StringAttribute{
		Required:      true,
		PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplaceIf(replaceIf, "", "")},
	}
})
