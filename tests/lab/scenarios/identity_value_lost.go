/*
# A release no longer finds a part of the identity.
tools: [terraform] # OpenTofu 1.11 stores no identity
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
before: [on previous release: [apply]]
bugs:
  - builds: [framework]
    rule: identity-value-lost
    seen_in: failed plan
    shows: Unexpected Identity Change
    state: untouched
    workaround:
      If it began with a change to the provider's version or settings, undo that.: [use release: previous, apply]
    avoid:
      would store the incomplete identity:
        [remove from state, import object, use release: previous, plan fails: Unexpected Identity Change]
*/

package scenarios

import "lab/kit"

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["account_id"] = "production" }
	if !lab.Previous {
		lab.OnResponse(func(remote kit.Object) { delete(remote, "account_id") })
	}
	lab.Identify([]string{"id", "account_id"}, nil)
})
