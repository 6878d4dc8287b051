/*
# A release adds an attribute with a default, which requires replacement. Older state lacks it, and Read does not set it.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
prose: After upgrading the provider, every plan wants to change this, though the configuration is the same.
before: [on previous release: [apply]]
with_config: true
bugs:
  - builds: [sdkv2]
    rule: new-attribute-default
    seen_in: first plan
    shows: '+ mode = "standard" # forces replacement'
    workaround:
      Pin the previous provider version until this is fixed.: [use release: previous, apply]
*/

package scenarios

import "lab/kit"

var _ = kit.Scenario(func(lab *kit.Lab) { addModeWithDefault(lab, true) })
