/*
# SDKv2 hands over a block without arguments as nil, and the provider asserts that it is a map.
config: |
  resource "lab_thing" "main" {
    name = "main"
    settings {}
  }
bugs:
  - builds: [sdkv2]
    rule: panic-type-assertion
    seen_in: crash
    shows: "interface conversion: interface {} is nil"
    workaround:
      If the resource has an empty nested block, try setting one of its arguments.:
        [edit: {"settings {}": 'settings { mode = "fast" }'}, apply]
      Or remove it, though whatever it turns on is then off.:
        [edit: {"settings {}": ""}, apply]
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.SDK.Schema["settings"] = &schema.Schema{Type: schema.TypeList, Optional: true, MaxItems: 1, Elem: &schema.Resource{
		Schema: map[string]*schema.Schema{"mode": {Type: schema.TypeString, Optional: true}},
	}}
	lab.OnRequest(func(request kit.Object) {
		for _, raw := range request.List("settings") {
			if !lab.Fixed {
				request["mode"] = raw.(map[string]any)["mode"]
				continue
			}
			block, _ := raw.(map[string]any) // nil, and safe to read, if raw is anything else
			request["mode"] = block["mode"]
		}
	})
})
