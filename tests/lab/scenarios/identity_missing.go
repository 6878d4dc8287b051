/*
# A release adds an identity, but returns before setting it while the object is paused.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
before: [on previous release: [apply]]
bugs:
  - builds: [sdkv2, framework]
    rule: identity-missing
    seen_in: failed plan
    shows: Missing Resource Identity After Read
    state: untouched
    workaround:
      Pin the last provider version that worked.: [use release: previous, apply]
*/

package scenarios

import "lab/kit"

var _ = kit.Scenario(skipIdentityWhilePaused)

func skipIdentityWhilePaused(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["status"] = "paused" }
	if !lab.Previous {
		lab.Identify([]string{"id"}, func(remote kit.Object) bool { return lab.Fixed || remote["status"] != "paused" })
	}
}
