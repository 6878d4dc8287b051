/*
# The provider's default tags hold team = "data", and Read strips them from a resource that also sets that tag.
config: |
  resource "lab_thing" "main" {
    name = "main"
    tags = { team = "data", app = "reports" }
  }
prose: With default_tags on the provider, this diff comes back after every apply.
bugs:
  - builds: [sdkv2]
    rule: default-tag-repeated
    seen_in: plan
    shows: + "team" = "data"
    workaround:
      Set each tag in only one of the two places.:
        [edit: {'team = "data", ': ""}, apply, api has: {tags: {team: data, app: reports}}]
*/

package scenarios

import (
	"maps"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	defaults := map[string]any{"team": "data"}
	lab.OnRequest(func(request kit.Object) { maps.Copy(request.Map("tags"), defaults) })

	lab.SDK.Schema["tags"] = &schema.Schema{Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}}
	lab.SDK.Flatten = func(d *schema.ResourceData, remote kit.Object) error {
		returned, prior := remote.Map("tags"), d.Get("tags").(map[string]any)
		if lab.Fixed {
			// fix: sdkv2
			maps.DeleteFunc(returned, func(key string, value any) bool {
				_, own := prior[key]
				return !own && defaults[key] == value
			})
			// end
		} else {
			maps.DeleteFunc(returned, func(key string, value any) bool { return defaults[key] == value })
		}
		return d.Set("tags", returned)
	}
})
