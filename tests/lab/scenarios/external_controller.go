/*
# An autoscaler adds a label. The provider has no bug.
config: |
  resource "lab_thing" "main" {
    name   = "main"
    labels = { team = "data" }
    # no lifecycle
  }
prose: Our autoscaler adds this label, so the diff comes back after every apply.
before: [apply, api gets: {labels: {team: data, scaled: "true"}}]
bugs:
  - builds: [sdkv2, framework]
    rule: external-controller
    seen_in: first plan
    shows: '- "scaled" = "true" -> null'
    workaround:
      If the other writer should own them, list those keys alone in `ignore_changes`,:
        - edit: {"# no lifecycle": 'lifecycle { ignore_changes = [labels["scaled"]] }', data: reports}
        - apply
        - api has: {labels: {team: reports, scaled: "true"}}
*/

package scenarios

import (
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.SDK.Schema["labels"] = &schema.Schema{Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}}
	lab.Framework.Attributes["labels"] = fwschema.MapAttribute{Optional: true, ElementType: types.StringType}
})
