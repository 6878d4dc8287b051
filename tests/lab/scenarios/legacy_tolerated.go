/*
# SDKv2 stores a value that it did not plan. Terraform only logs it.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
bugs:
  - builds: [sdkv2]
    rule: tolerated-null-vs-empty
    seen_in: log
    shows: we are tolerating it because it is using the legacy plugin SDK
    state: saved
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.SDK.Schema["description"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	lab.API.OnWrite = func(stored kit.Object) { stored["description"] = "" }
})
