/*
# As unknown_after_apply, when an update takes the address away.
config: |
  resource "lab_thing" "main" {
    name   = "main"
    public = true
  }
before: [apply, edit: {"true": "false"}]
bugs:
  - builds: [framework]
    rule: unknown-after-apply
    shows: still indicated an unknown value for lab_thing.main.address
    state: saved
    workaround:
      Run `terraform plan` to see whether anything is left to do.:
        [state has: {address: null}, plan is empty, apply]
*/

package scenarios

import "lab/kit"

var _ = kit.Scenario(func(lab *kit.Lab) { addAddress(lab, lab.Fixed) })
