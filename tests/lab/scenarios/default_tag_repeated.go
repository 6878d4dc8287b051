/*
# The provider's default tags hold team = "data", and Read strips them from a resource that also sets that tag.
config: |
  resource "lab_thing" "main" {
    name = "main"
    tags = { team = "data", app = "reports" }
  }
prose: With default_tags on the provider, this diff comes back after every apply.
bugs:
  - builds: [sdkv2, framework-no-readback]
    rule: default-tag-repeated
    seen_in: plan
    shows: + "team" = "data"
    workaround:
      Set each tag in only one of the two places.:
        [edit: {'team = "data", ': ""}, apply, api has: {tags: {team: data, app: reports}}]
*/

package scenarios

import (
	"context"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	defaults := map[string]any{"team": "data"}
	lab.API.OnWrite = func(stored kit.Object) { maps.Copy(stored.Map("tags"), defaults) }
	stripDefaults := func(returned, prior map[string]any) {
		if !lab.Fixed {
			maps.DeleteFunc(returned, func(key string, value any) bool { return defaults[key] == value })
			return
		}
		dropDefaults(returned, defaults, prior)
	}

	lab.SDK.Schema["tags"] = &schema.Schema{Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}}
	lab.SDK.Flatten = func(d *schema.ResourceData, remote kit.Object) error {
		stripDefaults(remote.Map("tags"), d.Get("tags").(map[string]any))
		return lab.SDK.FlattenAll(d, remote)
	}
	lab.Framework.Attributes["tags"] = fwschema.MapAttribute{Optional: true, ElementType: types.StringType}
	lab.Framework.Flatten = func(ctx context.Context, remote kit.Object, state *tfsdk.State) diag.Diagnostics {
		stripDefaults(remote.Map("tags"), kit.ToObject(state.Raw).Map("tags"))
		return kit.FlattenAll(ctx, remote, state)
	}
})

// fix: both
func dropDefaults[V comparable](response, defaults, prior map[string]V) {
	maps.DeleteFunc(response, func(key string, value V) bool {
		_, own := prior[key]
		return !own && defaults[key] == value
	})
}

// end
