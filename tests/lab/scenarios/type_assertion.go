/*
# The response has no settings, and the provider asserts that they are a map.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
bugs:
  - builds: [sdkv2, framework]
    rule: panic-type-assertion
    seen_in: crash
    shows: interface conversion
    state: absent
*/

package scenarios

import "lab/kit"

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.OnResponse(func(remote kit.Object) {
		raw := remote["settings"]
		if !lab.Fixed {
			remote["mode"] = raw.(map[string]any)["mode"]
			return
		}
		block, _ := raw.(map[string]any) // nil, and safe to read, if raw is anything else
		remote["mode"] = block["mode"]
	})
})
