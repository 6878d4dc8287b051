/*
# The API returns stars in place of the password.
config: |
  resource "lab_thing" "main" {
    name     = "main"
    password = "correct-horse"
    # no lifecycle
  }
replaces: true
bugs:
  - builds: [framework]
    rule: secret-masked
    shows: but now cty.StringVal("********")
    state: tainted
    avoid: &copying
      Do not copy the mask: [untaint if tainted, edit: {correct-horse: "********"}, apply: -replace=lab_thing.main, api has: {in_force: "********"}]
  - builds: [sdkv2]
    rule: secret-masked-diff
    seen_in: plan
    shows: '"********" -> "correct-horse"'
    workaround:
      Add `password` to `ignore_changes`. A new secret is then no longer sent, so take it out again to rotate.:
        - edit: {"# no lifecycle": "lifecycle { ignore_changes = [password] }"}
        - edit: {correct-horse: battery-staple}
        - apply
        - api has: {in_force: correct-horse}
    avoid: *copying
after_fix: [edit: {correct-horse: battery-staple}, apply, api has: {in_force: battery-staple}]
*/

package scenarios

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["in_force"], stored["password"] = stored["password"], "********" }

	lab.SDK.Schema["password"] = &schema.Schema{Type: schema.TypeString, Required: true}
	lab.Framework.Attributes["password"] = fwschema.StringAttribute{Required: true}
	if lab.Fixed { // the password stays as it was planned
		lab.SDK.Flatten = func(d *schema.ResourceData, remote kit.Object) error { return d.Set("name", remote["name"]) }
		lab.Framework.Flatten = func(context.Context, kit.Object, *tfsdk.State) diag.Diagnostics { return nil }
	}
})
