/*
# One library of a cluster is unknown at plan time and turns out unchanged. SDKv2 then plans the unset strings of
# the other library as null at first, and as "" during the apply.
config: |
  resource "terraform_data" "wheel" {
    input = { file = "dashboard.whl", build = "first" }
  }
  resource "lab_thing" "main" {
    name = "main"
    library {
      whl = terraform_data.wheel.output.file
    }
    library {
      package = "pyyaml"
    }
  }
before: [apply, edit: {first: second}]
bugs:
  - builds: [sdkv2]
    rule: set-element-replanned
    shows: does not correlate with any element in actual
    state: untouched
    workaround:
      Plan and apply again; the second run usually passes.:
        [apply]
      If a separate resource can manage these entries, that avoids the set.:
        - edit: {"  library {\n    whl = terraform_data.wheel.output.file\n  }\n": ""}
        - write: {wheel.tf: 'resource "lab_thing" "wheel" { name = terraform_data.wheel.output.file }'}
        - apply
        - edit: {second: third}
        - apply
after_fix: [edit: {second: third}, apply, edit: {dashboard: reports}, apply]
*/

package scenarios

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	member := func() *schema.Schema {
		if lab.Fixed {
			return &schema.Schema{
				Type: schema.TypeString,
				// fix: sdkv2
				Optional: true,
				Default:  "", // on each optional string of the element
				// end
			}
		}
		return &schema.Schema{Type: schema.TypeString, Optional: true}
	}
	lab.SDK.Schema["library"] = &schema.Schema{Type: schema.TypeSet, Optional: true, Elem: &schema.Resource{
		Schema: map[string]*schema.Schema{
			"whl":     member(),
			"package": member(),
		},
	}}
})
