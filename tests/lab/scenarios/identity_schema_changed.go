/*
# A release drops an attribute from the identity, and keeps the identity schema's version.
tools: [terraform] # OpenTofu 1.11 stores no identity
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
before: [on previous release: [apply]]
bugs:
  - builds: [sdkv2]
    rule: identity-schema-changed
    seen_in: failed plan
    shows: failed to decode identity
    state: untouched
    workaround:
      Use the provider version that last applied this state.: [use release: previous, apply]
*/

package scenarios

import "lab/kit"

var _ = kit.Scenario(func(lab *kit.Lab) {
	if lab.Previous {
		lab.Identify([]string{"id", "name"}, nil)
	} else {
		lab.Identify([]string{"id"}, nil)
	}
})
