/*
# SDKv2 stores a value that it did not plan. Terraform only logs it, unless the provider asks for errors.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
bugs:
  - builds: [sdkv2]
    rule: tolerated-null-vs-empty
    seen_in: log
    shows: we are tolerating it because it is using the legacy plugin SDK
  - builds: [sdkv2-strict]
    rule: null-became-empty
    shows: was null, but now cty.StringVal("")
    state: tainted
    workaround:
      Set `description` to `""` explicitly, if you want that. It may then be sent in place of the service's default.:
        [untaint, edit: {'name = "main"': "name = \"main\"\n  description = \"\""}, apply]
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.SDK.Schema["description"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	lab.API.OnWrite = func(stored kit.Object) { stored["description"] = "" }
	if lab.Fixed {
		lab.SDK.Flatten = func(d *schema.ResourceData, remote kit.Object) error {
			response := struct{ Description string }{remote.String("description")}
			// fix: sdkv2
			if response.Description != "" || d.Get("description") != "" {
				return d.Set("description", response.Description)
			}
			// end
			return nil
		}
	}
})
