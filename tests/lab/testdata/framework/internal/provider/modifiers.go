package provider

import (
	"context"
	"strings"

	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
)

// anyCase hides a difference in letter case, but only after the framework has planned computed values as unknown.
type anyCase struct{}

func (anyCase) Description(context.Context) string         { return "Letter case is ignored." }
func (anyCase) MarkdownDescription(context.Context) string { return "Letter case is ignored." }

func (anyCase) PlanModifyString(_ context.Context, req planmodifier.StringRequest, resp *planmodifier.StringResponse) {
	if !req.PlanValue.IsUnknown() && strings.EqualFold(req.PlanValue.ValueString(), req.StateValue.ValueString()) {
		resp.PlanValue = req.StateValue
	}
}
