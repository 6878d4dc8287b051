/*
# The API turns CRLF into LF.
config: |
  locals {
    text = "Nightly\r\nreports"
  }
  resource "lab_thing" "main" {
    name        = "main"
    description = local.text
  }
bugs:
  - builds: [framework]
    rule: whitespace-changed
    also_in: strict
    shows: was cty.StringVal("Nightly\r\nreports")
    state: tainted
    workaround:
      Convert the line endings to those returned, for example with `replace(value, "\r\n", "\n")`.:
        [untaint, edit: &converted {local.text: 'replace(local.text, "\r\n", "\n")'}, apply]
  - builds: [sdkv2, framework-no-readback]
    rule: whitespace-diff
    seen_in: plan
    shows: ~ description = <<-EOT
    workaround:
      Match the stored value exactly; after `terraform apply -refresh-only`, `terraform show -json` prints it. Look at the final newline first.:
        [apply: -refresh-only, state has: {description: "Nightly\nreports"}, edit: *converted, apply]
*/

package scenarios

import (
	"strings"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) {
		stored["description"] = strings.ReplaceAll(stored.String("description"), "\r\n", "\n")
	}
	addDescription(lab, lab.Fixed) // in whitespace_trimmed.go
})
