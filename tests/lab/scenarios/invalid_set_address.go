/*
# Read sets a key that the schema lacks.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
bugs:
  - builds: [sdkv2]
    rule: invalid-set-address
    also_in: test
    shows: Invalid address to set
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.SDK.Flatten = func(d *schema.ResourceData, _ kit.Object) error { return d.Set("owner", "data-team") }
	if lab.Fixed {
		lab.SDK.Schema["owner"] = &schema.Schema{Type: schema.TypeString, Optional: true, Computed: true}
	}
})
