/*
# The API acknowledges writes that overlap, and then loses them.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
  resource "lab_thing" "other" {
    name = "other"
  }
bugs:
  - builds: [sdkv2]
    rule: object-vanished
    shows: was present, but now absent
    workaround:
      If only parallel writes fail, try `-parallelism=1`.:
        [apply: -parallelism=1]
*/

package scenarios

import (
	"time"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	overlap := make(chan bool)
	lab.API.OnWrite = func(stored kit.Object) {
		select {
		case overlap <- true:
		case <-overlap:
		case <-time.After(3 * time.Second):
			return
		}
		stored["name"] = "lost"
	}
})
