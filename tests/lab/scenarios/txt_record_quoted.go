/*
# A DNS service quotes the text of a record, unless it is quoted already.
config: |
  resource "lab_thing" "main" {
    name = "main"
    txt  = "hello"
  }
bugs:
  - builds: [framework]
    rule: txt-record-quoted
    shows: but now cty.StringVal("\"hello\"")
    state: tainted
    workaround: &quote
      If this is a TXT record, write the value with those quotes. The record then holds the same text.:
        [untaint if tainted, edit: {'"hello"': '"\"hello\""'}, apply, api has: {txt: '"hello"'}]
  - builds: [sdkv2]
    rule: txt-record-quoted
    seen_in: plan
    shows: '"\"hello\"" -> "hello"'
    workaround: *quote
*/

package scenarios

import (
	"strings"

	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) {
		stored["txt"] = `"` + strings.Trim(stored.String("txt"), `"`) + `"`
	}
	lab.SDK.Schema["txt"] = &schema.Schema{Type: schema.TypeString, Required: true}
	lab.Framework.Attributes["txt"] = fwschema.StringAttribute{Required: true}
})
