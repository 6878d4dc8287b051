package kit

import (
	"context"
	"errors"
	"maps"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Flattener copies a response to a state that holds the plan, or in Read the prior state.
type Flattener func(ctx context.Context, remote Object, state *tfsdk.State) diag.Diagnostics

// Planner is the body of a ModifyPlan method.
type Planner func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse)

// RewritePlanned normalises a string attribute at plan time.
func RewritePlanned(name string, rewrite func(string) string) Planner {
	return func(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
		resp.Diagnostics = resp.Plan.SetAttribute(ctx, path.Root(name), rewrite(ToObject(req.Plan.Raw).String(name)))
	}
}

// FrameworkResource is lab_thing on terraform-plugin-framework. It sends and stores every attribute under its own name.
type FrameworkResource struct {
	Attributes map[string]schema.Attribute
	// Flatten is FlattenAll by default.
	Flatten Flattener
	// Fetch is the read that follows a write.
	Fetch func(ctx context.Context, id string) (Object, error)
	// Plan is the resource's ModifyPlan, unless it is being destroyed.
	Plan Planner
	// Describe adds to the resource's Metadata.
	Describe func(resp *resource.MetadataResponse)
	// Wrap stands between Terraform and the framework, for a bug that the framework itself prevents.
	Wrap func(tfprotov6.ProviderServer) tfprotov6.ProviderServer
	// Version is the schema's, and Upgraders lead to it from earlier ones.
	Version   int64
	Upgraders map[int64]resource.StateUpgrader
	// Without readback, Create and Update keep every planned value, and only Read stores what the API holds.
	readback bool
	identity *identitySetting
	api      *API
}

// Common holds the attributes that every model has.
type Common struct {
	ID   types.String `tfsdk:"id"`
	Name types.String `tfsdk:"name"`
}

func newFrameworkResource(api *API, readback bool) *FrameworkResource {
	return &FrameworkResource{
		Attributes: map[string]schema.Attribute{
			"id":   schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
			"name": schema.StringAttribute{Required: true, PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()}},
		},
		Flatten:  FlattenAll,
		Fetch:    func(_ context.Context, id string) (Object, error) { return api.Get(id) },
		readback: readback,
		api:      api,
	}
}

func (r *FrameworkResource) Metadata(_ context.Context, _ resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = "lab_thing"
	if r.Describe != nil {
		r.Describe(resp)
	}
}

func (r *FrameworkResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{Attributes: r.Attributes, Version: r.Version}
}

// SchemaWith is the schema as it stands, with one more attribute.
func (r *FrameworkResource) SchemaWith(name string, attribute schema.Attribute) schema.Schema {
	attributes := maps.Clone(r.Attributes)
	attributes[name] = attribute
	return schema.Schema{Attributes: attributes}
}

func (r *FrameworkResource) UpgradeState(context.Context) map[int64]resource.StateUpgrader {
	return r.Upgraders
}

func (r *FrameworkResource) ModifyPlan(ctx context.Context, req resource.ModifyPlanRequest, resp *resource.ModifyPlanResponse) {
	if r.Plan != nil && !req.Plan.Raw.IsNull() {
		r.Plan(ctx, req, resp)
	}
}

func (r *FrameworkResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	resp.Diagnostics = r.write(ctx, r.api.Create, req.Plan, &resp.State)
}

func (r *FrameworkResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	resp.Diagnostics = r.write(ctx, r.api.Update, req.Plan, &resp.State)
}

func (r *FrameworkResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	remote, err := r.api.Get(ToObject(req.State.Raw).String("id"))
	resp.Diagnostics = r.store(ctx, remote, err, &resp.State)
}

func (r *FrameworkResource) Delete(_ context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	resp.Diagnostics = fromErr(r.api.Delete(ToObject(req.State.Raw).String("id")))
}

func (r *FrameworkResource) ImportState(ctx context.Context, req resource.ImportStateRequest, resp *resource.ImportStateResponse) {
	resp.Diagnostics = append(resp.State.SetAttribute(ctx, path.Root("id"), req.ID), resp.State.SetAttribute(ctx, path.Root("name"), req.ID)...)
}

func (r *FrameworkResource) write(ctx context.Context, send func(Object) error, plan tfsdk.Plan, state *tfsdk.State) diag.Diagnostics {
	request := ToObject(plan.Raw)
	if err := send(request); err != nil {
		return fromErr(err)
	}
	id := request.String("name")
	state.Raw = plan.Raw
	if diags := state.SetAttribute(ctx, path.Root("id"), id); diags.HasError() {
		return diags
	}
	remote, err := r.Fetch(ctx, id)
	if err == nil && !r.readback {
		return resolveUnknowns(ctx, remote, state)
	}
	return r.store(ctx, remote, err, state)
}

func (r *FrameworkResource) store(ctx context.Context, remote Object, err error, state *tfsdk.State) diag.Diagnostics {
	if errors.Is(err, ErrNotFound) {
		state.RemoveResource(ctx)
		return nil
	}
	if err != nil {
		return fromErr(err)
	}
	return r.Flatten(ctx, remote, state)
}

func fromErr(err error) (diags diag.Diagnostics) {
	if err != nil {
		diags.AddError("API error", err.Error())
	}
	return diags
}
