/*
# A release turns a string into a list, and keeps the schema's version.
config: |
  resource "lab_thing" "main" {
    name  = "main"
    zones = "north"
  }
before: [on previous release: [apply], edit: {'"north"': '["north"]'}]
bugs:
  - builds: [sdkv2, framework]
    rule: state-type-changed
    shows: expected
    seen_in: failed plan
    state: untouched
    workaround:
      Pin the last provider version that worked, with the configuration that it took.:
        [use release: previous, edit: {'["north"]': '"north"'}, apply]
*/

package scenarios

import (
	"context"
	"encoding/json"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	turnZonesIntoList(lab)
	if !lab.Fixed {
		return
	}
	resourceV0 := func() *schema.Resource {
		return &schema.Resource{Schema: map[string]*schema.Schema{
			"name":  {Type: schema.TypeString, Required: true},
			"zones": {Type: schema.TypeString, Required: true},
		}}
	}
	upgradeFromV0 := func(_ context.Context, state map[string]any, _ any) (map[string]any, error) {
		return withZonesAsList(state), nil
	}
	fixed := schema.Resource{
		// fix: sdkv2
		SchemaVersion: 1,
		StateUpgraders: []schema.StateUpgrader{
			{Version: 0, Type: resourceV0().CoreConfigSchema().ImpliedType(), Upgrade: upgradeFromV0},
		},
		// end
	}
	lab.SDK.SchemaVersion, lab.SDK.StateUpgraders = fixed.SchemaVersion, fixed.StateUpgraders
	lab.Framework.Version, lab.Framework.Upgraders = 1, map[int64]resource.StateUpgrader{0: rawUpgrader(withZonesAsList)}
})

// turnZonesIntoList makes zones a string in the previous release, and a list from then on.
func turnZonesIntoList(lab *kit.Lab) {
	if lab.Previous {
		lab.SDK.Schema["zones"] = &schema.Schema{Type: schema.TypeString, Required: true}
		lab.Framework.Attributes["zones"] = fwschema.StringAttribute{Required: true}
		return
	}
	lab.SDK.Schema["zones"] = &schema.Schema{Type: schema.TypeList, Required: true, Elem: &schema.Schema{Type: schema.TypeString}}
	lab.Framework.Attributes["zones"] = fwschema.ListAttribute{Required: true, ElementType: types.StringType}
	lab.OnResponse(func(remote kit.Object) { withZonesAsList(remote) })
}

func withZonesAsList(object kit.Object) kit.Object {
	if zone, isString := object["zones"].(string); isString {
		object["zones"] = []any{zone}
	}
	return object
}

// rawUpgrader has no PriorSchema, and converts the state as JSON.
func rawUpgrader(convert func(kit.Object) kit.Object) resource.StateUpgrader {
	return resource.StateUpgrader{
		StateUpgrader: func(_ context.Context, req resource.UpgradeStateRequest, resp *resource.UpgradeStateResponse) {
			var state kit.Object
			err := json.Unmarshal(req.RawState.JSON, &state)
			if err == nil {
				resp.DynamicValue = &tfprotov6.DynamicValue{}
				resp.DynamicValue.JSON, err = json.Marshal(convert(state))
			}
			if err != nil {
				resp.Diagnostics.AddError("Invalid state", err.Error())
			}
		},
	}
}
