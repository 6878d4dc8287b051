/*
# The API is eventually consistent: the first read misses a new object.
config: |
  resource "lab_thing" "main" {
    name = "main"
    size = 1
  }
bugs:
  - builds: [sdkv2, framework]
    rule: object-vanished
    shows: "Error:"
    state: absent
    workaround:
      Look for it in the service. If it is there, import it and read the next plan.:
        [import object, plan is empty, apply]
    avoid:
      Do not apply again before looking: [apply fails: already exists]
*/

package scenarios

import (
	"context"
	"errors"
	"time"

	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/retry"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.Lag = 1

	lab.SDK.Schema["size"] = &schema.Schema{Type: schema.TypeInt, Required: true}
	lab.Framework.Attributes["size"] = fwschema.Int64Attribute{Required: true}
	if !lab.Fixed {
		return
	}
	client, ErrNotFound := lab.API, kit.ErrNotFound
	lab.SDK.Created = func(ctx context.Context, d *schema.ResourceData) error {
		// fix: sdkv2
		return retry.RetryContext(ctx, d.Timeout(schema.TimeoutCreate), func() *retry.RetryError {
			_, err := client.Get(d.Id())
			if errors.Is(err, ErrNotFound) {
				return retry.RetryableError(err)
			} else if err != nil {
				return retry.NonRetryableError(err)
			}
			return nil
		})
		// end
	}
	lab.Framework.Fetch = func(_ context.Context, id string) (kit.Object, error) {
		// fix: framework
		remote, err := client.Get(id)
		for wait := time.Second / 4; errors.Is(err, ErrNotFound) && wait < time.Minute; wait *= 2 {
			time.Sleep(wait)
			remote, err = client.Get(id)
		}
		// end
		return remote, err
	}
})
