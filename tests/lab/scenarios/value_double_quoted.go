/*
# The request is built with String(), which quotes the value.
config: |
  resource "lab_thing" "main" {
    name  = "main"
    owner = "data-team"
  }
bugs:
  - builds: [framework]
    rule: quotes-added
    shows: but now cty.StringVal("\"data-team\"")
    state: tainted
    avoid:
      Do not add the quotes: [edit: {'"data-team"': '"\"data-team\""'}, apply fails: inconsistent result]
  - builds: [framework-no-readback]
    rule: quotes-diff
    seen_in: plan
    shows: '"\"data-team\"" -> "data-team"'
after_fix: [api has: {owner: data-team}]
*/

package scenarios

import (
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.Framework.Attributes["owner"] = fwschema.StringAttribute{Required: true}
	lab.OnRequest(func(body kit.Object) {
		data := struct{ Owner types.String }{types.StringValue(body.String("owner"))}
		request := struct{ Owner string }{data.Owner.String()}
		if lab.Fixed {
			// fix: framework
			request.Owner = data.Owner.ValueString() // String() would add quotes
			// end
		}
		body["owner"] = request.Owner
	})
})
