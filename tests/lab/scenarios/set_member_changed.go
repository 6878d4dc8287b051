/*
# The API fills in one member of a set element, so the whole element no longer matches.
config: |
  resource "lab_thing" "main" {
    name  = "main"
    rules = [{ port = 443 }]
  }
bugs:
  - builds: [framework]
    rule: set-element-changed
    shows: does not correlate with any element in actual
    state: tainted
    also_after: {port = 443: 'port = 80, protocol = "tcp"'}
    workaround:
      Set those members explicitly, to what the service shows, if you want that. Terraform then enforces those values.:
        [untaint if tainted, edit: {port = 443: 'port = 443, protocol = "tcp"'}, apply]
*/

package scenarios

import (
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) {
		for _, rule := range stored.List("rules") {
			rule.(map[string]any)["protocol"] = "tcp"
		}
	}

	protocol := fwschema.StringAttribute{Optional: true}
	if lab.Fixed {
		protocol = fwschema.StringAttribute{
			// fix: framework
			Optional: true,
			Computed: true, // on each member that the API fills
			// end
		}
	}
	lab.Framework.Attributes["rules"] = fwschema.SetNestedAttribute{Required: true, NestedObject: fwschema.NestedAttributeObject{
		Attributes: map[string]fwschema.Attribute{
			"port":     fwschema.Int64Attribute{Required: true},
			"protocol": protocol,
		},
	}}
})
