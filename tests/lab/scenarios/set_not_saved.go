/*
# Create calls d.Set on a set that is not Computed. SDKv2 saves the planned set instead, without a word.
config: |
  resource "lab_thing" "main" {
    name = "main"
    addr {
      country = "China"
    }
  }
prose: d.Set on a TypeSet that is not computed has no effect during apply. The value is not saved to the state.
bugs:
  - builds: [sdkv2]
    rule: set-ignored-unless-computed
    seen_in: state
    shows: country = "China"
    workaround:
      'A refresh stores what Read returns: `terraform apply -refresh-only`.':
        [apply: -refresh-only, state has: {addr: [country: CN]}, edit: {China: CN}, apply]
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["addr"] = []kit.Object{{"country": "CN"}} }

	lab.SDK.Schema["addr"] = &schema.Schema{Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{
		Schema: map[string]*schema.Schema{"country": {Type: schema.TypeString, Required: true}},
	}}
})
