/*
# A pending change in a dependency defers a data source's read, and with it replaces a dependant. The provider has no bug.
prose: Whenever the network has a change, every apply replaces the other resource too.
config: |
  resource "lab_thing" "network" {
    name  = "network"
    owner = "first"
  }
  data "lab_lookup" "network" {
    name       = "network"
    depends_on = [lab_thing.network]
  }
  resource "lab_thing" "main" {
    name   = "main"
    parent = data.lab_lookup.network.id
  }
before: [apply, edit: {first: second}]
bugs:
  - builds: [sdkv2]
    rule: data-source-deferred
    seen_in: first plan
    shows: will be read during apply
    workaround:
      Remove any `depends_on` from the data block or its module, and pass in the values instead; it is then read while planning.:
        [edit: {"depends_on = [lab_thing.network]": ""}, apply]
      Otherwise settle the change that it waits for.:
        [apply: -target=lab_thing.network, apply]
    avoid:
      can force a replacement: [apply destroys]
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.SDK.Schema["owner"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	lab.SDK.Schema["parent"] = &schema.Schema{Type: schema.TypeString, Optional: true, ForceNew: true}
})
