/*
# The API ends every description with a newline.
config: |
  resource "lab_thing" "main" {
    name        = "main"
    description = "Nightly reports"
  }
bugs:
  - builds: [framework]
    rule: whitespace-changed
    also_in: strict
    shows: reports\n")
    state: tainted
    workaround:
      Add the same whitespace to your value; usually it is a final newline.:
        [untaint, edit: &padded {reports: reports\n}, apply]
  - builds: [sdkv2, framework-no-readback]
    rule: whitespace-diff
    seen_in: plan
    shows: ~ description = <<-EOT
    workaround:
      Match the stored value exactly; after `terraform apply -refresh-only`, `terraform show -json` prints it. Look at the final newline first.:
        [apply: -refresh-only, state has: {description: "Nightly reports\n"}, edit: *padded, apply]
*/

package scenarios

import (
	"strings"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) {
		stored["description"] = strings.TrimSpace(stored.String("description")) + "\n"
	}
	addDescription(lab, lab.Fixed) // in whitespace_trimmed.go
})
