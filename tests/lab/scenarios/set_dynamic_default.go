/*
# A dynamic block with an unknown for_each is planned as one element, and a nested Default makes part of it known.
# Terraform 1.15 plans the whole block as unknown, and does not fail.
tools: [terraform-0.12]
config: |
  resource "lab_thing" "source" {
    name = "80,443"
  }
  resource "lab_thing" "main" {
    name = "main"
    dynamic "rule" {
      for_each = split(",", lab_thing.source.id)
      content {
        port = rule.value
      }
    }
  }
bugs:
  - builds: [sdkv2]
    rule: block-count-replanned
    shows: inconsistent final plan
    state: untouched
    workaround:
      Plan and apply again.:
        [apply]
      To avoid it, build the entries from values that are known at plan time.:
        [restart: buggy, edit: {lab_thing.source.id: lab_thing.source.name}, apply]
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	priority := &schema.Schema{Type: schema.TypeInt, Optional: true, Default: 100}
	if lab.Fixed {
		priority = &schema.Schema{
			Type: schema.TypeInt,
			// fix: sdkv2
			Optional: true, // and no Default
			// end
		}
	}
	lab.SDK.Schema["rule"] = &schema.Schema{Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{
		Schema: map[string]*schema.Schema{"port": {Type: schema.TypeInt, Required: true}, "priority": priority},
	}}
})
