/*
# The provider already forgives reformatted JSON. ImportStateVerify compares text, so it fails all the same.
config: |
  resource "lab_thing" "main" {
    name   = "main"
    policy = "{ \"effect\": \"allow\" }"
  }
bugs:
  - builds: [sdkv2, framework]
    rule: json-diff
    seen_in: import test
    shows: ImportStateVerify attributes not equivalent
fixed_config: {'{ \"effect\": \"allow\" }': '{\"effect\":\"allow\"}'}
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-framework-jsontypes/jsontypes"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["policy"] = compact(stored.String("policy")) }

	lab.SDK.Schema["policy"] = &schema.Schema{Type: schema.TypeString, Required: true}
	lab.SDK.Flatten = func(d *schema.ResourceData, remote kit.Object) error {
		if compact(d.Get("policy").(string)) == remote["policy"] {
			return nil
		}
		return lab.SDK.FlattenAll(d, remote)
	}
	lab.Framework.Attributes["policy"] = fwschema.StringAttribute{Required: true, CustomType: jsontypes.NormalizedType{}}
})
