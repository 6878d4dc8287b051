/*
# The provider never sends the visibility, so the API's default stands.
config: |
  resource "lab_thing" "main" {
    name       = "main"
    visibility = "private"
  }
bugs:
  - builds: [framework]
    rule: value-overridden
    also_in: strict
    shows: was cty.StringVal("private"), but now cty.StringVal("public")
    state: tainted
    avoid:
      Do not copy: [untaint, edit: {private: public}, apply, api has: {visibility: public}]
  - builds: [sdkv2, framework-no-readback]
    rule: value-does-not-stick
    seen_in: plan
    shows: '"public" -> "private"'
    avoid:
      Do not copy: [edit: {private: public}, apply, api has: {visibility: public}]
after_fix: [api has: {visibility: private}]
*/

package scenarios

import (
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) {
		if stored["visibility"] == nil {
			stored["visibility"] = "public"
		}
	}

	lab.SDK.Schema["visibility"] = &schema.Schema{Type: schema.TypeString, Required: true}
	lab.Framework.Attributes["visibility"] = fwschema.StringAttribute{Required: true}
	if !lab.Fixed {
		lab.OnRequest(func(request kit.Object) { delete(request, "visibility") })
	}
})
