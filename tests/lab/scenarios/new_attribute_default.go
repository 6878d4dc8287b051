/*
# A release adds an attribute with a default. Older state lacks it, and Read does not set it.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
prose: After upgrading the provider, every plan wants to change this, though the configuration is the same.
before: [on previous release: [apply]]
with_config: true
bugs:
  - builds: [sdkv2]
    rule: new-attribute-default
    seen_in: first plan
    shows: '+ mode = "standard"'
    workaround:
      If the default is what you want, apply once; if the line comes back, that value is not in force.: [apply]
*/

package scenarios

import (
	"cmp"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) { addModeWithDefault(lab, false) })

func addModeWithDefault(lab *kit.Lab, forceNew bool) {
	if lab.Previous {
		return
	}
	lab.SDK.Schema["mode"] = &schema.Schema{Type: schema.TypeString, Optional: true, Default: "standard", ForceNew: forceNew}
	lab.SDK.Schema["owner"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	lab.SDK.Flatten = func(d *schema.ResourceData, remote kit.Object) error {
		if lab.Fixed {
			return d.Set("mode", cmp.Or(remote.String("mode"), "standard"))
		}
		return nil
	}
}
