/*
# The etag changes with every update, yet UseStateForUnknown plans it from the old state.
config: |
  resource "lab_thing" "main" {
    name  = "main"
    query = "first"
  }
before: [apply, edit: {first: second}]
bugs:
  - builds: [framework]
    rule: computed-planned-from-state
    shows: ".etag: was cty.StringVal"
    state: saved
    workaround:
      'Run `terraform plan`. It should be empty. If it says "tainted", do not apply: that would replace the object.':
        [plan is empty, api has: {query: second}, apply]
*/

package scenarios

import (
	"fmt"

	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["etag"] = fmt.Sprintf("%x", stored["query"]) }

	lab.Framework.Attributes["query"] = fwschema.StringAttribute{Required: true}
	lab.Framework.Attributes["etag"] = fwschema.StringAttribute{
		Computed:      true,
		PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()},
	}
	if lab.Fixed {
		lab.Framework.Attributes["etag"] = fwschema.StringAttribute{
			// fix: framework
			Computed: true, // and no UseStateForUnknown
			// end
		}
	}
})
