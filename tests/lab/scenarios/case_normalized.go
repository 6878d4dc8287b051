/*
# The API stores the region in upper case.
config: |
  resource "lab_thing" "main" {
    name   = "main"
    region = "eu-West"
  }
bugs:
  - builds: [framework]
    rule: case-changed
    shows: but now cty.StringVal("EU-WEST")
    state: tainted
    also_after: {eu-West: US-EAST}
    workaround: &respell
      If letter case does not matter in it, write the spelling after "but now". The object then keeps that one.:
        [untaint if tainted, edit: {eu-West: EU-WEST}, apply]
    avoid:
      plan modifier: [restart: harmful, apply fails: Provider produced invalid plan]
  - builds: [sdkv2-strict]
    rule: case-changed
    shows: but now cty.StringVal("EU-WEST")
    state: tainted
    workaround: *respell
    avoid:
      A `DiffSuppressFunc` is not enough: [restart: harmful, apply fails: inconsistent result]
  - builds: [sdkv2, framework-no-readback]
    rule: case-diff
    seen_in: plan
    also_in: test
    shows: '"EU-WEST" -> "eu-West"'
    workaround:
      If letter case does not matter in it, write the value on the left of the diff. The object then keeps that one.:
        [edit: {eu-West: EU-WEST}, apply]
after_fix: [edit: {eu-West: us-east}, apply, api has: {region: US-EAST}]
*/

package scenarios

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["region"] = strings.ToUpper(stored.String("region")) }

	attribute := &schema.Schema{Type: schema.TypeString, Required: true}
	lab.SDK.Schema["region"] = attribute
	lab.Framework.Attributes["region"] = fwschema.StringAttribute{Required: true}
	if lab.Strict && lab.Harmful || !lab.Strict && lab.Fixed {
		*attribute = schema.Schema{
			Type: schema.TypeString, Required: true,
			// fix: sdkv2
			DiffSuppressOnRefresh: true,
			DiffSuppressFunc: func(_, old, new string, _ *schema.ResourceData) bool {
				return old != "" && new != "" && strings.EqualFold(old, new)
			},
			// end
		}
	}
	if lab.Fixed {
		lab.Framework.Attributes["region"] = fwschema.StringAttribute{Required: true, CustomType: kit.CustomString[AnyCase]{}}
	}
	if lab.Fixed && lab.Strict {
		lab.SDK.Flatten = func(d *schema.ResourceData, remote kit.Object) error {
			response := struct{ Region string }{remote.String("region")}
			// fix: sdkv2-strict
			if !strings.EqualFold(d.Get("region").(string), response.Region) {
				return d.Set("region", response.Region)
			}
			// end
			return nil
		}
	}
	if lab.Harmful {
		lab.Framework.Plan = kit.RewritePlanned("region", strings.ToUpper)
	}
})

// fix: framework
func (v AnyCase) StringSemanticEquals(ctx context.Context, other basetypes.StringValuable) (bool, diag.Diagnostics) {
	text, diags := other.ToStringValue(ctx)
	return strings.EqualFold(v.ValueString(), text.ValueString()), diags
}

// end

func (AnyCase) Type(context.Context) attr.Type { return kit.CustomString[AnyCase]{} }

type AnyCase struct{ basetypes.StringValue }
