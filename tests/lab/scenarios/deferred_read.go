/*
# Before 0.13, depends_on defers a data source's read in every plan. The provider has no bug.
tools: [terraform-0.12]
with_config: true
config: |
  resource "lab_thing" "network" {
    name = "network"
  }
  data "lab_lookup" "network" {
    name       = lab_thing.network.id
    depends_on = [lab_thing.network]
  }
  resource "lab_thing" "main" {
    name = "main"
    route {
      target = data.lab_lookup.network.id
    }
  }
bugs:
  - builds: [sdkv2]
    rule: data-source-deferred
    seen_in: plan
    shows: will be read during apply
    workaround:
      Remove `depends_on` from the data block.:
        [edit: {"depends_on = [lab_thing.network]": ""}, apply]
      If the order matters, refer to an attribute of that resource through a local. Otherwise it is then read before that resource changes.:
        - restart: buggy
        - edit: {"depends_on = [lab_thing.network]": "", lab_thing.network.id: local.network}
        - write: {locals.tf: "locals { network = lab_thing.network.id }"}
        - apply
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.SDK.Schema["route"] = &schema.Schema{Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{
		Schema: map[string]*schema.Schema{"target": {Type: schema.TypeString, Required: true}},
	}}
})
