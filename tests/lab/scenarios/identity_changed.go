/*
# The identity holds the slug, and someone changes that outside Terraform.
tools: [terraform] # OpenTofu 1.11 stores no identity
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
before: [apply, api gets: {slug: second}]
bugs:
  - builds: [sdkv2, framework]
    rule: identity-changed
    seen_in: failed plan
    shows: Unexpected Identity Change
    state: untouched
    workaround:
      ? Otherwise you must edit state, so back it up with `terraform state pull`. Then, only if the resource can
        be imported, `terraform state rm` it and import it again.
      : [back up state, remove from state, import object, apply]
    avoid:
      Do not apply between those two steps: [remove from state, plan shows: 1 to add]
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["slug"] = "first" }

	lab.Identify([]string{"id", "slug"}, nil)
	if lab.Fixed {
		lab.SDK.ResourceBehavior = schema.Resource{
			// fix: sdkv2
			ResourceBehavior: schema.ResourceBehavior{MutableIdentity: true},
			// end
		}.ResourceBehavior
		lab.Framework.Describe = func(resp *resource.MetadataResponse) {
			// fix: framework
			resp.ResourceBehavior.MutableIdentity = true
			// end
		}
	}
})
