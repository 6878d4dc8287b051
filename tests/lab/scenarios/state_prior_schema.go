/*
# A release turns a string into a list, and its upgrader takes the new schema for the old one.
config: |
  resource "lab_thing" "main" {
    name  = "main"
    zones = "north"
  }
before: [on previous release: [apply], edit: {'"north"': '["north"]'}]
bugs:
  - builds: [framework]
    rule: prior-schema-differs
    shows: using the prior resource schema
    seen_in: failed plan
    state: untouched
    workaround:
      Pin the last provider version that worked, with the configuration that it took.:
        [use release: previous, edit: {'["north"]': '"north"'}, apply]
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-framework/resource"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	turnZonesIntoList(lab)
	if lab.Previous {
		return
	}
	upgrader := rawUpgrader(withZonesAsList)
	if !lab.Fixed {
		upgrader.PriorSchema = &fwschema.Schema{Attributes: lab.Framework.Attributes}
	}
	lab.Framework.Version, lab.Framework.Upgraders = 1, map[int64]resource.StateUpgrader{0: upgrader}
})
