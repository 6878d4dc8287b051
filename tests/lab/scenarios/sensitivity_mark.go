/*
# An import does not know that the configuration marks the value as sensitive. The provider has no bug.
tools: [terraform] # OpenTofu records the mark during the import
config: |
  resource "lab_thing" "main" {
    name  = "main"
    owner = sensitive("data-team")
  }
prose: After the import I expected no changes, but every plan shows this.
before: [apply, remove from state, import object]
bugs:
  - builds: [sdkv2]
    rule: sensitivity-mark-changed
    seen_in: first plan
    shows: The value is unchanged
    workaround:
      Apply once to record the mark: [apply]
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.SDK.Schema["owner"] = &schema.Schema{Type: schema.TypeString, Required: true}
})
