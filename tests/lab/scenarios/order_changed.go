/*
# The API returns the zones in an order of its own, which is stable but not ascending.
config: |
  resource "lab_thing" "main" {
    name  = "main"
    zones = ["east", "west"]
  }
bugs:
  - builds: [framework]
    rule: list-reordered
    also_in: strict
    shows: '.zones[0]: was cty.StringVal("east"), but now cty.StringVal("west")'
    state: tainted
    also_after: {'"east", "west"': '"north"'}
    workaround:
      If the order has no effect and the API's is stable, write the entries in that order.:
        [untaint if tainted, edit: &returned {'"east", "west"': '"west", "east"'}, apply]
    avoid:
      Do not count on `sort()`: [untaint if tainted, edit: &sorted {'["east", "west"]': 'sort(["east", "west"])'}, apply fails: inconsistent result]
  - builds: [sdkv2, framework-no-readback]
    rule: order-diff
    seen_in: plan
    shows: ~ zones = [
    workaround:
      If the order has no effect and the API's is stable, write the entries in that order.:
        [edit: *returned, apply]
    avoid:
      Do not count on `sort()`: [edit: *sorted, apply, plan shows: "~ zones = ["]
*/

package scenarios

import (
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) {
		slices.SortFunc(stored.List("zones"), func(a, b any) int { return strings.Compare(b.(string), a.(string)) })
	}

	lab.SDK.Schema["zones"] = &schema.Schema{Type: schema.TypeList, Required: true, Elem: &schema.Schema{Type: schema.TypeString}}
	lab.Framework.Attributes["zones"] = fwschema.ListAttribute{Required: true, ElementType: types.StringType}
	if !lab.Fixed {
		return
	}
	lab.SDK.Flatten = func(d *schema.ResourceData, remote kit.Object) error {
		keepOrder(remote.List("zones"), d.Get("zones").([]any))
		return lab.SDK.FlattenAll(d, remote)
	}
	lab.Framework.Flatten = func(ctx context.Context, remote kit.Object, state *tfsdk.State) diag.Diagnostics {
		keepOrder(remote.List("zones"), kit.ToObject(state.Raw).List("zones"))
		return kit.FlattenAll(ctx, remote, state)
	}
})

// fix: both
func keepOrder[T comparable](response, prior []T) {
	slices.SortStableFunc(response, func(a, b T) int { return slices.Index(prior, a) - slices.Index(prior, b) })
}

// end
