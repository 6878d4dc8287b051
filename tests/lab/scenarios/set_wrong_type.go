/*
# Read gives a single block to d.Set as a map, where SDKv2 wants a slice of maps.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
bugs:
  - builds: [sdkv2]
    rule: set-refuses-value
    also_in: test
    shows: source data must be an array or slice
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	block := &schema.Resource{Schema: map[string]*schema.Schema{"host": {Type: schema.TypeString, Computed: true}}}
	lab.SDK.Schema["endpoint"] = &schema.Schema{Type: schema.TypeList, Computed: true, Elem: block}
	lab.SDK.Schema["owner"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	lab.SDK.Flatten = func(d *schema.ResourceData, _ kit.Object) error {
		endpoint := map[string]any{"host": "main.test"}
		if !lab.Fixed {
			return d.Set("endpoint", endpoint)
		}
		return d.Set("endpoint", []any{endpoint})
	}
})
