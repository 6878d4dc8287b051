/*
# The API adds a label of its own.
config: |
  resource "lab_thing" "main" {
    name   = "main"
    labels = { team = "data" }
  }
bugs:
  - builds: [framework]
    rule: elements-changed
    also_in: strict
    shows: new element "service/owner" has appeared
    state: tainted
    workaround:
      See which entries the service holds. If you want them all, list exactly those. They alone are then in force.:
        [untaint, edit: &listed {team = "data": 'team = "data", "service/owner" = "system"'}, apply]
  - builds: [sdkv2, framework-no-readback]
    rule: entries-diff
    seen_in: plan
    shows: '"service/owner" = "system" -> null'
    workaround:
      See which entries the service holds. If you want them all, list exactly those. They alone are then in force.:
        [edit: *listed, apply]
*/

package scenarios

import (
	"maps"
	"strings"

	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored.Map("labels")["service/owner"] = "system" }

	lab.SDK.Schema["labels"] = &schema.Schema{Type: schema.TypeMap, Required: true, Elem: &schema.Schema{Type: schema.TypeString}}
	lab.Framework.Attributes["labels"] = fwschema.MapAttribute{Required: true, ElementType: types.StringType}
	if lab.Fixed {
		lab.OnResponse(func(remote kit.Object) {
			dropServiceKeys(remote.Map("labels"), "service/")
		})
	}
})

// fix: both
func dropServiceKeys[V any](response map[string]V, prefix string) {
	maps.DeleteFunc(response, func(key string, _ V) bool { return strings.HasPrefix(key, prefix) })
}

// end
