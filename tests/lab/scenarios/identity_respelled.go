/*
# A release spells a part of the identity differently.
tools: [terraform] # OpenTofu 1.11 stores no identity
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
before: [on previous release: [apply]]
bugs:
  - builds: [sdkv2]
    rule: identity-changed
    seen_in: failed plan
    shows: Unexpected Identity Change
    workaround:
      If it began with a provider upgrade, pin the earlier version.: [use release: previous, apply]
*/

package scenarios

import "lab/kit"

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["path"] = "things:main" }
	if !lab.Previous {
		lab.OnResponse(func(remote kit.Object) { remote["path"] = "v2:" + remote.String("path") })
	}
	lab.Identify([]string{"path"}, nil)
})
