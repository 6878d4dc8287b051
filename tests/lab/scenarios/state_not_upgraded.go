/*
# A release removes an attribute. A plan would drop it from state, but `show` reads the state as it is.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
before: [on previous release: [apply]]
bugs:
  - builds: [sdkv2]
    rule: state-not-upgraded-yet
    seen_in: show
    shows: unsupported attribute "legacy_mode"
    state: untouched
    workaround:
      ? Back up the state with `terraform state pull`, since the next step rewrites it. Then run
        `terraform apply -refresh-only`, without `-target`.
      : [back up state, apply: -refresh-only, state has: {name: main}]
      If that fails too, pin the last provider version that worked.: [use release: previous, state has: {name: main}, apply]
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	if lab.Previous {
		lab.SDK.Schema["legacy_mode"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	}
})
