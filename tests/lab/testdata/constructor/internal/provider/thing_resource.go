package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"

	"example.com/acme/terraform-provider-lab/internal/client"
)

// thingResource makes a new model from each answer, and builds a request in each operation.
type thingResource struct {
	client *client.Client
}

type thingModel struct {
	Name        types.String `tfsdk:"name"`
	Tier        types.String `tfsdk:"tier"`
	Description types.String `tfsdk:"description"`
	Color       types.String `tfsdk:"color"`
	Owner       types.String `tfsdk:"owner"`
	Region      types.String `tfsdk:"region"`
	Aliases     types.List   `tfsdk:"aliases"`
	Endpoint    types.String `tfsdk:"endpoint"`
}

func NewThingResource() resource.Resource {
	return &thingResource{client: &client.Client{}}
}

func (r *thingResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_thing"
}

func (r *thingResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"name": schema.StringAttribute{
				Required: true,
			},
			"tier": schema.StringAttribute{
				Required: true,
			},
			"description": schema.StringAttribute{
				Optional: true,
			},
			"color": schema.StringAttribute{
				Required: true,
			},
			"owner": schema.StringAttribute{
				Optional: true,
			},
			"region": schema.StringAttribute{
				Optional: true,
			},
			"aliases": schema.ListAttribute{
				ElementType: types.StringType,
				Required:    true,
				Validators:  []validator.List{fewAliases{}},
			},
			"endpoint": schema.StringAttribute{
				Computed: true,
			},
		},
	}
}

func (r *thingResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var plan thingModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	thing, err := r.client.PutThing(&client.Thing{
		Name:        plan.Name.ValueString(),
		Tier:        plan.Tier.ValueStringPointer(),
		Description: plan.Description.ValueString(),
		Color:       plan.Color.ValueString(),
		Owner:       plan.Owner.ValueStringPointer(),
		Region:      plan.Region.ValueStringPointer(),
		Aliases:     expandAliases(plan.Aliases),
	})
	if err != nil {
		resp.Diagnostics.AddError("Unable to write the thing", err.Error())
		return
	}

	result := newThingModel(ctx, thing)
	resp.Diagnostics.Append(resp.State.Set(ctx, result)...)
}

func (r *thingResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var state thingModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	thing, err := r.client.GetThing(state.Name.ValueString())
	if err != nil {
		resp.Diagnostics.AddError("Unable to read the thing", err.Error())
		return
	}

	state = newThingModel(ctx, thing)
	resp.Diagnostics.Append(resp.State.Set(ctx, &state)...)
}

func (r *thingResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var plan thingModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &plan)...)
	thing, err := r.client.PutThing(&client.Thing{
		Name:        plan.Name.ValueString(),
		Tier:        plan.Tier.ValueStringPointer(),
		Description: plan.Description.ValueString(),
		Color:       plan.Color.ValueString(),
		Owner:       plan.Owner.ValueStringPointer(),
		Region:      plan.Region.ValueStringPointer(),
		Aliases:     expandAliases(plan.Aliases),
	})
	if err != nil {
		resp.Diagnostics.AddError("Unable to write the thing", err.Error())
		return
	}

	result := newThingModel(ctx, thing)
	resp.Diagnostics.Append(resp.State.Set(ctx, result)...)
}

func (r *thingResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var state thingModel
	resp.Diagnostics.Append(req.State.Get(ctx, &state)...)
	if err := r.client.DeleteThing(state.Name.ValueString()); err != nil {
		resp.Diagnostics.AddError("Unable to delete the thing", err.Error())
	}
}

func expandAliases(aliases types.List) (names []string) {
	for _, alias := range aliases.Elements() {
		names = append(names, alias.(types.String).ValueString())
	}
	return names
}

func newThingModel(ctx context.Context, thing *client.Thing) thingModel {
	aliases, _ := types.ListValueFrom(ctx, types.StringType, thing.Aliases)
	return thingModel{
		Name:        types.StringValue(thing.Name),
		Tier:        types.StringPointerValue(thing.Tier),
		Description: types.StringValue(thing.Description),
		Color:       types.StringValue(thing.Color),
		Owner:       types.StringPointerValue(thing.Owner),
		Region:      types.StringPointerValue(thing.Region),
		Aliases:     aliases,
		Endpoint:    types.StringValue(*thing.Endpoint),
	}
}

type fewAliases struct{}

func (fewAliases) Description(context.Context) string { return "At most two." }

func (v fewAliases) MarkdownDescription(ctx context.Context) string { return v.Description(ctx) }

func (fewAliases) ValidateList(ctx context.Context, req validator.ListRequest, resp *validator.ListResponse) {
	var aliases []string
	resp.Diagnostics.Append(req.ConfigValue.ElementsAs(ctx, &aliases, false)...)
	if len(aliases) > 2 {
		resp.Diagnostics.AddAttributeError(req.Path, "Too many aliases", "A thing has at most two.")
	}
}
