/*
# The release that was used before has the higher schema version. The provider has no bug.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
  # no other
before:
  - apply
  - back up state
  - on previous release: [edit: {"# no other": 'resource "lab_thing" "other" { name = "other" }'}, apply]
bugs:
  - builds: [sdkv2]
    rule: provider-downgraded
    seen_in: failed plan
    shows: managed by newer provider version
    state: untouched
    workaround:
      Select that later version again, run `terraform init -upgrade`, and commit `.terraform.lock.hcl`.:
        [use release: previous, apply]
    avoid:
      Do not restore older state: [restore state, apply fails: the object already exists]
*/

package scenarios

import "lab/kit"

var _ = kit.Scenario(func(lab *kit.Lab) {
	if lab.Previous {
		lab.SDK.SchemaVersion = 1
	}
})
