/*
# The API picks a zone. The attribute requires replacement, and is planned as unknown whenever anything else changes.
config: |
  resource "lab_thing" "main" {
    name  = "main"
    owner = "first"
    # no zone
  }
prose: Whenever I change the owner, every apply replaces the resource.
before: [apply, edit: {first: second}]
with_config: true
bugs:
  - builds: [framework]
    rule: unknown-forces-replacement
    seen_in: first plan
    shows: "(known after apply) # forces replacement"
    workaround:
      Set `zone` to its current value, which is on the left of the diff. It then no longer follows its source.: [edit: {"# no zone": zone = "north"}, apply]
*/

package scenarios

import (
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["zone"] = "north" }

	zone := fwschema.StringAttribute{PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}}
	if lab.Fixed {
		zone = fwschema.StringAttribute{
			// fix: framework
			PlanModifiers: []planmodifier.String{
				stringplanmodifier.UseStateForUnknown(), // first, since they run in order
				stringplanmodifier.RequiresReplace(),
			},
			// end
		}
	}
	zone.Optional, zone.Computed = true, true
	lab.Framework.Attributes["zone"], lab.Framework.Attributes["owner"] = zone, fwschema.StringAttribute{Required: true}
})
