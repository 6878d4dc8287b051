/*
# Read skips a computed list when the API has none, so SDKv2 plans it as unknown for ever.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
bugs:
  - builds: [sdkv2]
    rule: computed-noise
    seen_in: plan
    shows: + addresses = (known after apply)
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	key := "addresses"
	lab.SDK.Schema[key] = &schema.Schema{Type: schema.TypeList, Computed: true, Elem: &schema.Schema{Type: schema.TypeString}}
	lab.SDK.Schema["owner"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	lab.SDK.Flatten = func(d *schema.ResourceData, remote kit.Object) error {
		response := struct{ Addresses []any }{remote.List(key)}
		if !lab.Fixed && len(response.Addresses) == 0 {
			return nil
		}
		// fix: sdkv2
		return d.Set("addresses", response.Addresses) // also when it is empty
		// end
	}
})
