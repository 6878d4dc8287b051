/*
# The API adds a key of its own to the policy.
config: |
  resource "lab_thing" "main" {
    name   = "main"
    policy = jsonencode({ effect = "allow" })
  }
bugs:
  - builds: [framework]
    rule: json-keys-changed
    shows: schema
    state: tainted
    workaround:
      Write the document with exactly the keys that came back, if you agree with them. For a key that you drop, the service's default then applies.:
        [untaint, edit: {'"allow"': '"allow", schema = 2'}, apply]
    avoid:
      Comparing parsed JSON is not enough: [restart: harmful, apply fails: inconsistent result]
after_fix: [edit: {allow: deny}, apply, api has: {policy: '{"effect":"deny","schema":2}'}]
*/

package scenarios

import (
	"context"
	"reflect"

	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/structure"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) {
		document, _ := structure.ExpandJsonFromString(stored.String("policy"))
		document["schema"] = 2
		stored["policy"], _ = structure.FlattenJsonToString(document)
	}

	policy := fwschema.StringAttribute{Required: true}
	if lab.Harmful {
		policy.CustomType = jsontypes.NormalizedType{}
	}
	lab.Framework.Attributes["policy"] = policy
	if !lab.Fixed {
		return
	}
	type model struct {
		kit.Common
		Value types.String `tfsdk:"policy"`
	}
	lab.Framework.Flatten = kit.WithModel(func(_ context.Context, remote kit.Object, data *model) diag.Diagnostics {
		text := remote.String("policy")
		planned, _ := structure.ExpandJsonFromString(data.Value.ValueString())
		returned, _ := structure.ExpandJsonFromString(text)
		if !sameDocument(planned, returned, "schema") {
			data.Value = types.StringValue(text)
		}
		return nil
	})
})

// fix: framework
func sameDocument(planned, response map[string]any, serverKeys ...string) bool {
	for _, key := range serverKeys {
		delete(planned, key)
		delete(response, key)
	}
	return reflect.DeepEqual(planned, response)
}

// end
