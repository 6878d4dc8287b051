/*
# The API returns a mask in place of the password.
config: |
  resource "lab_thing" "main" {
    name     = "main"
    password = "correct-horse"
    # no lifecycle
  }
bugs:
  - builds: [framework]
    rule: sensitive-value-changed
    shows: inconsistent values for sensitive attribute
    state: tainted
    workaround:
      '`ignore_changes` on it sometimes helps with updates, but then a new secret is no longer sent.':
        [untaint, edit: {"# no lifecycle": "lifecycle { ignore_changes = [password] }"}, apply]
    avoid:
      do not try `nonsensitive()`: [edit: {'"correct-horse"': nonsensitive(sensitive("correct-horse"))}, apply fails: sensitive attribute]
*/

package scenarios

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["password"] = "********" }

	lab.Framework.Attributes["password"] = fwschema.StringAttribute{Required: true, Sensitive: true}
	type model struct {
		kit.Common
		Password types.String `tfsdk:"password"`
	}
	lab.Framework.Flatten = kit.WithModel(func(_ context.Context, remote kit.Object, data *model) diag.Diagnostics {
		if !lab.Fixed {
			data.Password = types.StringValue(remote.String("password"))
		}
		return nil
	})
})
