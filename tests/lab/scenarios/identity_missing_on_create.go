/*
# The same early return as in identity_missing, met by a new object.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
bugs:
  - builds: [sdkv2, framework]
    rule: identity-missing
    shows: Missing Resource Identity After Create
    state: tainted
    workaround:
      Pin the last provider version that worked.: [use release: previous, back up state, untaint, apply]
*/

package scenarios

import "lab/kit"

var _ = kit.Scenario(skipIdentityWhilePaused)
