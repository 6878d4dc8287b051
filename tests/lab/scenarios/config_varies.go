/*
# The configuration gives another value on each run. The provider has no bug.
config: |
  resource "lab_thing" "main" {
    name     = "main"
    deployed = timestamp()
    # no lifecycle
  }
with_config: true
bugs:
  - builds: [sdkv2]
    rule: config-varies
    seen_in: plan
    shows: -> (known after apply)
    workaround:
      or add `deployed` to `ignore_changes`.: [edit: {"# no lifecycle": "lifecycle { ignore_changes = [deployed] }"}, apply]
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.SDK.Schema["deployed"] = &schema.Schema{Type: schema.TypeString, Required: true}
})
