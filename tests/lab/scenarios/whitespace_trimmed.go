/*
# The API trims the description, so the newline that ends a heredoc is lost.
config: |
  locals {
    text = <<-EOT
      Nightly reports
    EOT
  }
  resource "lab_thing" "main" {
    name        = "main"
    description = local.text
  }
bugs:
  - builds: [framework]
    rule: whitespace-changed
    also_in: strict
    shows: was cty.StringVal("Nightly reports\n")
    state: tainted
    also_after: {local.text: '"Reports"'}
    workaround:
      Wrap the value in `trimspace()`,:
        [untaint if tainted, edit: {local.text: trimspace(local.text)}, apply]
      or write it as a quoted string.:
        [untaint if tainted, edit: &quoted {local.text: '"Nightly reports"'}, apply]
    avoid:
      plan modifier: [restart: harmful, apply fails: Provider produced invalid plan]
  - builds: [sdkv2, framework-no-readback]
    rule: whitespace-diff
    seen_in: plan
    shows: ~ description = <<-EOT
    workaround:
      Match the stored value exactly; after `terraform apply -refresh-only`, `terraform show -json` prints it. Look at the final newline first.:
        [apply: -refresh-only, state has: {description: Nightly reports}, edit: *quoted, apply]
after_fix: [edit: {Nightly: Weekly}, apply, api has: {description: Weekly reports}]
*/

package scenarios

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["description"] = strings.TrimSpace(stored.String("description")) }
	addDescription(lab, lab.Fixed)
	if lab.Harmful {
		lab.Framework.Plan = kit.RewritePlanned("description", strings.TrimSpace)
	}
})

func addDescription(lab *kit.Lab, fixed bool) {
	attribute := &schema.Schema{Type: schema.TypeString, Required: true}
	lab.SDK.Schema["description"] = attribute
	lab.Framework.Attributes["description"] = fwschema.StringAttribute{Required: true}
	if fixed && lab.Strict {
		lab.SDK.Flatten = func(d *schema.ResourceData, remote kit.Object) error {
			response := struct{ Description string }{remote.String("description")}
			// fix: sdkv2-strict
			tidy := func(s string) string { return strings.TrimSpace(strings.ReplaceAll(s, "\r\n", "\n")) }
			if tidy(d.Get("description").(string)) != tidy(response.Description) {
				return d.Set("description", response.Description)
			}
			// end
			return nil
		}
		return
	}
	if fixed {
		*attribute = schema.Schema{
			Type: schema.TypeString, Required: true,
			// fix: sdkv2
			DiffSuppressOnRefresh: true,
			DiffSuppressFunc: func(_, old, new string, _ *schema.ResourceData) bool {
				tidy := func(s string) string { return strings.TrimSpace(strings.ReplaceAll(s, "\r\n", "\n")) }
				return old != "" && new != "" && tidy(old) == tidy(new)
			},
			// end
		}
		lab.Framework.Attributes["description"] = fwschema.StringAttribute{Required: true, CustomType: kit.CustomString[Trimmed]{}}
	}
}

// fix: framework
func (v Trimmed) StringSemanticEquals(ctx context.Context, other basetypes.StringValuable) (bool, diag.Diagnostics) {
	tidy := func(s string) string { return strings.TrimSpace(strings.ReplaceAll(s, "\r\n", "\n")) }
	text, diags := other.ToStringValue(ctx)
	return tidy(v.ValueString()) == tidy(text.ValueString()), diags
}

// end

func (Trimmed) Type(context.Context) attr.Type { return kit.CustomString[Trimmed]{} }

type Trimmed struct{ basetypes.StringValue }
