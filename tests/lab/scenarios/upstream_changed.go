/*
# An SDKv2 resource plans its result as unchanged, then changes it. Terraform blames the resource that uses it.
config: |
  resource "lab_thing" "script" {
    name    = "script"
    content = "first"
  }
  resource "lab_thing" "main" {
    name    = "main"
    content = lab_thing.script.result
  }
before: [apply: -target=lab_thing.script, edit: {first: second}]
bugs:
  - builds: [sdkv2]
    rule: upstream-changed
    shows: invalid new value for .content
    state: untouched
    workaround:
      Plan and apply again; that usually passes.:
        [apply]
      To avoid it, refer to that resource's input rather than its result.:
        [restart: buggy, edit: {lab_thing.script.result: lab_thing.script.content}, apply]
*/

package scenarios

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/customdiff"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	input, output := "content", "result"
	lab.API.OnWrite = func(stored kit.Object) { stored[output] = stored[input] }

	lab.SDK.Schema[input] = &schema.Schema{Type: schema.TypeString, Required: true}
	lab.SDK.Schema[output] = &schema.Schema{Type: schema.TypeString, Computed: true}
	if lab.Fixed {
		lab.SDK.CustomizeDiff = schema.Resource{
			// fix: sdkv2
			// output: the attribute that others refer to; input: the argument that it is derived from
			CustomizeDiff: customdiff.ComputedIf(output, func(_ context.Context, d *schema.ResourceDiff, _ any) bool {
				return d.HasChange(input)
			}),
			// end
		}.CustomizeDiff
	}
})
