/*
# A release turns a string into a list, and its upgrader passes the string on.
config: |
  resource "lab_thing" "main" {
    name  = "main"
    zones = "north"
  }
before: [on previous release: [apply], edit: {'"north"': '["north"]'}]
bugs:
  - builds: [framework]
    rule: state-upgrader-failed
    shows: not compatible with the current schema
    seen_in: failed plan
    state: untouched
    workaround:
      Pin the last provider version that worked, with the configuration that it took.:
        [use release: previous, edit: {'["north"]': '"north"'}, apply]
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-framework/resource"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	turnZonesIntoList(lab)
	if lab.Previous {
		return
	}
	convert := func(state kit.Object) kit.Object { return state }
	if lab.Fixed {
		convert = withZonesAsList
	}
	lab.Framework.Version, lab.Framework.Upgraders = 1, map[int64]resource.StateUpgrader{0: rawUpgrader(convert)}
})
