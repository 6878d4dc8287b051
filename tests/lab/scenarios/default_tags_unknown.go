/*
# tags_all is planned from the tags that are known so far.
config: |
  resource "terraform_data" "release" {
    input = "v2"
  }
  resource "lab_thing" "main" {
    name = "main"
    tags = { release = terraform_data.release.output }
  }
bugs:
  - builds: [sdkv2, framework]
    rule: merged-tags-incomplete
    shows: '.tags_all: new element "release" has appeared'
    state: untouched
    workaround:
      'Give every tag and label, including the defaults, a value that is known at plan time: a literal or a variable.':
        [restart: buggy, edit: {terraform_data.release.output: '"v2"'}, apply]
*/

package scenarios

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	merged := func(tags map[string]any) map[string]string {
		all := map[string]string{"team": "data"}
		for key, value := range tags {
			all[key] = value.(string)
		}
		return all
	}
	lab.API.OnWrite = func(stored kit.Object) { stored["tags_all"] = merged(stored.Map("tags")) }

	lab.SDK.Schema["tags"] = &schema.Schema{Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}}
	lab.SDK.Schema["tags_all"] = &schema.Schema{Type: schema.TypeMap, Computed: true, Elem: &schema.Schema{Type: schema.TypeString}}
	lab.SDK.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
		if lab.Fixed {
			// fix: sdkv2
			if !d.GetRawPlan().GetAttr("tags").IsWhollyKnown() { // or whichever argument is merged in
				return d.SetNewComputed("tags_all")
			}
			// end
		}
		return d.SetNew("tags_all", merged(d.Get("tags").(map[string]any)))
	}

	lab.Framework.Attributes["tags"] = fwschema.MapAttribute{Optional: true, ElementType: types.StringType}
	lab.Framework.Attributes["tags_all"] = fwschema.MapAttribute{Computed: true, ElementType: types.StringType}
	lab.Framework.Plan = func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		var tags types.Map
		resp.Diagnostics.Append(req.Plan.GetAttribute(ctx, path.Root("tags"), &tags)...)
		if lab.Fixed {
			// fix: framework
			// tags: the planned value of the argument that is merged in
			if value, err := tags.ToTerraformValue(ctx); err == nil && !value.IsFullyKnown() {
				resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("tags_all"), types.MapUnknown(types.StringType))...)
				return
			}
			// end
		}
		resp.Diagnostics.Append(resp.Plan.SetAttribute(ctx, path.Root("tags_all"), merged(kit.ToObject(req.Plan.Raw).Map("tags")))...)
	}
})
