/*
# Two arguments are one field of the API, and Read always stores it under the first.
config: |
  resource "lab_thing" "main" {
    name     = "main"
    hostname = "db.example.org"
  }
bugs:
  - builds: [framework]
    rule: value-moved
    shows: ".address: was null"
    state: tainted
    workaround: &other
      If the two mean the same, configure `address` instead of `hostname`. If they do not, the service's default then applies to the one left out.:
        [untaint if tainted, edit: {hostname: address}, apply]
  - builds: [sdkv2]
    rule: value-moved-diff
    seen_in: plan
    shows: + hostname = "db.example.org"
    workaround: *other
*/

package scenarios

import (
	"cmp"
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) {
		stored["address"] = cmp.Or(stored.String("address"), stored.String("hostname"))
		delete(stored, "hostname")
	}

	for _, name := range []string{"address", "hostname"} {
		lab.SDK.Schema[name] = &schema.Schema{Type: schema.TypeString, Optional: true}
		lab.Framework.Attributes[name] = fwschema.StringAttribute{Optional: true}
	}
	if !lab.Fixed {
		return
	}
	asChosen := func(remote kit.Object, usesHostname bool) kit.Object {
		if usesHostname {
			remote["hostname"], remote["address"] = remote["address"], nil
		}
		return remote
	}
	lab.SDK.Flatten = func(d *schema.ResourceData, remote kit.Object) error {
		return lab.SDK.FlattenAll(d, asChosen(remote, d.Get("hostname") != ""))
	}
	lab.Framework.Flatten = func(ctx context.Context, remote kit.Object, state *tfsdk.State) diag.Diagnostics {
		return kit.FlattenAll(ctx, asChosen(remote, kit.ToObject(state.Raw)["hostname"] != nil), state)
	}
})
