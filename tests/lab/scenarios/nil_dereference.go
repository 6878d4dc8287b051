/*
# The response has no status yet, and the provider reads through the nil pointer.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
bugs:
  - builds: [sdkv2, framework]
    rule: panic-nil-dereference
    seen_in: crash
    shows: nil pointer dereference
    state: absent
*/

package scenarios

import "lab/kit"

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.OnResponse(func(remote kit.Object) {
		var response struct{ Status *string } // as decoded from a response without that field
		var status string
		if lab.Fixed {
			if response.Status != nil {
				status = *response.Status
			}
		} else {
			status = *response.Status
		}
		remote["status"] = status
	})
})
