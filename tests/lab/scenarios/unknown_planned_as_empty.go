/*
# A DiffSuppressFunc ignores empty records, and SDKv2 shows it unknown ones as empty.
config: |
  resource "terraform_data" "server" {
    input = "192.0.2.7"
  }
  resource "lab_thing" "main" {
    name    = "main"
    records = [terraform_data.server.output]
    # no depends_on
  }
bugs:
  - builds: [sdkv2]
    rule: unknown-planned-as-empty
    shows: was null, but now cty.SetVal
    state: untouched
    workaround:
      Plan and apply again, now that the value exists.:
        [apply]
    avoid:
      Do not add `depends_on`: [restart: buggy, edit: {"# no depends_on": "depends_on = [terraform_data.server]"}, apply fails: inconsistent final plan]
      unknown placeholder does not work: [restart: harmful, apply fails: inconsistent final plan]
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	const unknownPlaceholder = "74D93920-ED28-11EE-BEAE-E6C2E5C6B1F1"
	key := "records"
	suppress := func(_, _, new string, d *schema.ResourceData) bool {
		if lab.Fixed {
			// fix: sdkv2
			if config := d.GetRawConfig(); !config.IsNull() && !config.GetAttr("records").IsWhollyKnown() {
				return false
			}
			// end
		}
		if lab.Harmful && new == unknownPlaceholder {
			return false
		}
		return new == ""
	}
	lab.SDK.Schema[key] = &schema.Schema{
		Type: schema.TypeSet, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}, DiffSuppressFunc: suppress,
	}
})
