/*
# The identity holds an argument that can be updated in place.
tools: [terraform] # OpenTofu 1.11 stores no identity
config: |
  resource "lab_thing" "main" {
    name = "main"
    slug = "first"
  }
before: [apply, edit: {first: second}]
bugs:
  - builds: [sdkv2, framework]
    rule: identity-changed
    shows: During the update operation
    state: saved
    workaround:
      Keep your edit and run `terraform plan`. It should be empty.: [api has: {slug: second}, plan is empty, apply]
    avoid:
      Do not undo the edit: [edit: {second: first}, apply fails: Unexpected Identity Change]
*/

package scenarios

import (
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.SDK.Schema["slug"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	lab.Framework.Attributes["slug"] = fwschema.StringAttribute{Optional: true}
	lab.Identify([]string{"id", "slug"}, nil)
})
