/*
# The response has no addresses, and the provider takes the first.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
bugs:
  - builds: [sdkv2, framework]
    rule: panic-index-out-of-range
    seen_in: crash
    shows: index out of range [0] with length 0
    state: absent
*/

package scenarios

import "lab/kit"

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.OnResponse(func(remote kit.Object) {
		var first any
		items := remote.List("addresses")
		if lab.Fixed {
			if len(items) > 0 {
				first = items[0]
			}
		} else {
			first = items[0]
		}
		remote["address"] = first
	})
})
