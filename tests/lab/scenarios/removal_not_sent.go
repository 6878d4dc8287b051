/*
# The API keeps a field that an update leaves out, and the provider leaves out what is not configured.
config: |
  resource "lab_thing" "main" {
    name = "main"
    memo = "on call"
    # no lifecycle
  }
prose: I removed `memo` from the configuration, and it is back after every apply.
before: [apply, edit: {'memo = "on call"': ""}]
bugs:
  - builds: [framework]
    rule: removal-not-sent
    shows: was null, but now cty.StringVal("on call")
    avoid:
      Marking it Computed would only hide this: [use release: harmful, plan is empty, api has: {memo: on call}]
  - builds: [sdkv2, framework-no-readback]
    rule: removal-not-sent
    seen_in: plan
    shows: '"on call" -> null'
    avoid:
      Do not hide this with `ignore_changes`: [edit: {"# no lifecycle": "lifecycle { ignore_changes = [memo] }"}, plan is empty, api has: {memo: on call}]
after_fix: [api has: {memo: null}]
*/

package scenarios

import (
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.SDK.Schema["memo"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	lab.Framework.Attributes["memo"] = fwschema.StringAttribute{Optional: true, Computed: lab.Harmful}
	lab.OnRequest(func(request kit.Object) {
		if request.String("memo") != "" {
			return
		}
		delete(request, "memo")
		if existing, err := lab.API.Get(request.String("name")); err == nil && !lab.Fixed {
			request["memo"] = existing["memo"]
		}
	})
})
