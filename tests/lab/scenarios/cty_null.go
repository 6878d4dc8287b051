/*
# CustomizeDiff reads an optional argument from the raw configuration.
config: |
  resource "lab_thing" "main" {
    name = "main"
    # no tier
  }
bugs:
  - builds: [sdkv2]
    rule: panic-cty-null-or-unknown
    seen_in: crash
    shows: value is null
    workaround:
      If the resource leaves an optional argument out, or takes one from another resource, try a literal value there. It then replaces the default, or the other resource's value.:
        [edit: {"# no tier": tier = "gold"}, apply]
after_fix: [edit: {"# no tier": tier = timestamp()}, plan shows: (known after apply), edit: {tier = timestamp(): ""}]
*/

package scenarios

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.SDK.Schema["tier"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	lab.SDK.CustomizeDiff = func(_ context.Context, d *schema.ResourceDiff, _ any) error {
		value := d.GetRawConfig().GetAttr("tier")
		if lab.Fixed {
			// fix: both
			if value.IsNull() || !value.IsKnown() {
				return nil
			}
			// end
		}
		if value.AsString() == "retired" {
			return errors.New("that tier is no longer sold")
		}
		return nil
	}
})
