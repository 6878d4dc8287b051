/*
# The response has no labels, and the provider adds one to the nil map.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
bugs:
  - builds: [sdkv2, framework]
    rule: panic-nil-map-write
    seen_in: crash
    shows: assignment to entry in nil map
    state: absent
*/

package scenarios

import "lab/kit"

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.OnResponse(func(remote kit.Object) {
		entries := remote.Map("labels")
		if lab.Fixed {
			if entries == nil {
				entries = map[string]any{}
			}
		}
		entries["managed"] = "true"
	})
})
