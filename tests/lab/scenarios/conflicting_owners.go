/*
# Another system adds a member to an inline list. The provider has no bug.
config: |
  resource "lab_thing" "main" {
    name    = "main"
    members = ["alpha"]
  }
prose: Terraform and our sync job keep fighting over this list, so the diff comes back after every apply.
before: [apply, api gets: {members: [alpha, beta]}]
bugs:
  - builds: [sdkv2, framework]
    rule: two-owners
    seen_in: first plan
    shows: '- "beta"'
    workaround:
      Manage it in one place. To leave it to the other resource, remove the inline argument, and list it in `ignore_changes` if the diff stays. Only the other resource then counts, so first move your entries there.:
        [edit: {'members = ["alpha"]': "lifecycle { ignore_changes = [members] }"}, apply, api has: {members: [alpha, beta]}]
    avoid:
      Do not set the argument to `[]`: [edit: {'["alpha"]': "[]"}, apply, api has: {members: []}]
*/

package scenarios

import (
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["members"] = stored.Strings("members") }

	lab.SDK.Schema["members"] = &schema.Schema{Type: schema.TypeList, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}}
	lab.Framework.Attributes["members"] = fwschema.ListAttribute{Optional: true, ElementType: types.StringType}
})
