/*
# The read that follows an update misses the object. Terraform then keeps the state from before the update.
config: |
  resource "lab_thing" "main" {
    name = "main"
    size = 1
  }
before: [apply, edit: {size = 1: size = 2}]
bugs:
  - builds: [sdkv2]
    rule: object-vanished
    shows: was present, but now absent
    avoid:
      State keeps the object as it was before, though the update may have happened.:
        [state has: {size: 1}, api has: {size: 2}]
*/

package scenarios

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.SDK.Schema["size"] = &schema.Schema{Type: schema.TypeInt, Required: true}
	update := lab.SDK.UpdateContext
	lab.SDK.UpdateContext = func(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
		diags := update(ctx, d, meta)
		d.SetId("")
		return diags
	}
})
