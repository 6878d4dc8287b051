package provider

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/types"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"

	"example.com/acme/terraform-provider-lab/internal/client"
)

type thingResource struct {
	client *client.Client
}

type thingModel struct {
	ID          types.String `tfsdk:"id"`
	Name        types.String `tfsdk:"name"`
	Tier        types.String `tfsdk:"tier"`
	Public      types.Bool   `tfsdk:"public"`
	Description types.String `tfsdk:"description"`
	Color       types.String `tfsdk:"color"`
	Tags        types.List   `tfsdk:"tags"`
	Settings    types.Object `tfsdk:"settings"`
	Owner       types.String `tfsdk:"owner"`
	Region      types.String `tfsdk:"region"`
	Script      types.String `tfsdk:"script"`
	Aliases     types.List   `tfsdk:"aliases"`
	Locked      types.Bool   `tfsdk:"locked"`
	Zone        types.String `tfsdk:"zone"`
	Password    types.String `tfsdk:"password"`
	Endpoint    types.String `tfsdk:"endpoint"`
}

type settingsModel struct {
	Mode types.String `tfsdk:"mode"`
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
			"id": schema.StringAttribute{
				Computed: true,
				PlanModifiers: []planmodifier.String{
					stringplanmodifier.UseStateForUnknown(),
				},
			},
			"name": schema.StringAttribute{
				Required:      true,
				PlanModifiers: []planmodifier.String{stringplanmodifier.RequiresReplace()},
			},
			"tier": schema.StringAttribute{
				Required: true,
			},
			"public": schema.BoolAttribute{
				Optional: true,
			},
			"description": schema.StringAttribute{
				Optional: true,
			},
			"color": schema.StringAttribute{
				Required: true,
			},
			"tags": schema.ListAttribute{
				ElementType: types.StringType,
				Optional:    true,
			},
			"settings": schema.SingleNestedAttribute{
				Optional: true,
				Attributes: map[string]schema.Attribute{
					"mode": schema.StringAttribute{
						Optional: true,
					},
				},
			},
			"owner": schema.StringAttribute{
				Optional: true,
			},
			"region": schema.StringAttribute{
				Optional: true,
			},
			"script": schema.StringAttribute{
				Optional: true,
			},
			"aliases": schema.ListAttribute{
				ElementType: types.StringType,
				Optional:    true,
			},
			"locked": schema.BoolAttribute{
				Optional: true,
			},
			"zone": schema.StringAttribute{
				Optional: true,
			},
			"password": schema.StringAttribute{
				Optional:  true,
				Sensitive: true,
			},
			"endpoint": schema.StringAttribute{
				Computed: true,
			},
		},
	}
}

func (r *thingResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	var data thingModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	if resp.Diagnostics.HasError() {
		return
	}

	request, diags := expandThing(ctx, &data)
	resp.Diagnostics.Append(diags...)
	if resp.Diagnostics.HasError() {
		return
	}
	thing, err := r.client.PutThing(request)
	if err != nil {
		resp.Diagnostics.AddError("Unable to write the thing", err.Error())
		return
	}

	resp.Diagnostics.Append(flattenThing(ctx, thing, &data)...)
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (r *thingResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	var data thingModel
	resp.Diagnostics.Append(req.State.Get(ctx, &data)...)
	if resp.Diagnostics.HasError() {
		return
	}

	thing, err := r.client.GetThing(data.ID.ValueString())
	if errors.Is(err, client.ErrNotFound) {
		resp.State.RemoveResource(ctx)
		return
	}
	if err != nil {
		resp.Diagnostics.AddError("Unable to read the thing", err.Error())
		return
	}

	resp.Diagnostics.Append(flattenThing(ctx, thing, &data)...)
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (r *thingResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	var data thingModel
	resp.Diagnostics.Append(req.Plan.Get(ctx, &data)...)
	if resp.Diagnostics.HasError() {
		return
	}

	request, diags := expandThing(ctx, &data)
	resp.Diagnostics.Append(diags...)
	if resp.Diagnostics.HasError() {
		return
	}
	thing, err := r.client.PutThing(request)
	if err != nil {
		resp.Diagnostics.AddError("Unable to write the thing", err.Error())
		return
	}

	resp.Diagnostics.Append(flattenThing(ctx, thing, &data)...)
	resp.Diagnostics.Append(resp.State.Set(ctx, &data)...)
}

func (r *thingResource) Delete(ctx context.Context, req resource.DeleteRequest, resp *resource.DeleteResponse) {
	var data thingModel
	resp.Diagnostics.Append(req.State.Get(ctx, &data)...)
	if err := r.client.DeleteThing(data.ID.ValueString()); err != nil {
		resp.Diagnostics.AddError("Unable to delete the thing", err.Error())
	}
}

func expandThing(ctx context.Context, data *thingModel) (*client.Thing, diag.Diagnostics) {
	var diags diag.Diagnostics
	request := &client.Thing{
		Name:        data.Name.ValueString(),
		Tier:        data.Tier.ValueStringPointer(),
		Public:      data.Public.ValueBoolPointer(),
		Description: data.Description.ValueString(),
		Color:       data.Color.ValueString(),
		Owner:       data.Owner.ValueStringPointer(),
		Region:      data.Region.ValueStringPointer(),
		Script:      data.Script.ValueStringPointer(),
		Locked:      data.Locked.ValueBool(),
		Password:    data.Password.ValueStringPointer(),
	}
	if !data.Zone.IsNull() {
		request.Zone = data.Zone.ValueString()
	}
	diags.Append(data.Aliases.ElementsAs(ctx, &request.Aliases, false)...)
	if !data.Tags.IsNull() && !data.Tags.IsUnknown() {
		diags.Append(data.Tags.ElementsAs(ctx, &request.Tags, false)...)
	}
	if !data.Settings.IsNull() && !data.Settings.IsUnknown() {
		var settings settingsModel
		diags.Append(data.Settings.As(ctx, &settings, basetypes.ObjectAsOptions{})...)
		request.Settings = &client.Settings{Mode: settings.Mode.ValueString()}
	}
	return request, diags
}

func flattenThing(ctx context.Context, thing *client.Thing, data *thingModel) diag.Diagnostics {
	data.ID = types.StringValue(thing.ID)
	data.Name = types.StringValue(thing.Name)
	data.Tier = types.StringPointerValue(thing.Tier)
	data.Public = types.BoolPointerValue(thing.Public)
	data.Description = types.StringValue(thing.Description)
	data.Color = types.StringValue(thing.Color)
	data.Owner = types.StringPointerValue(thing.Owner)
	data.Region = types.StringPointerValue(thing.Region)
	data.Script = types.StringPointerValue(thing.Script)
	data.Locked = types.BoolValue(thing.Locked)
	data.Zone = types.StringValue(thing.Zone)
	data.Password = types.StringPointerValue(thing.Password)
	data.Endpoint = types.StringValue(*thing.Endpoint)

	aliases, diags := types.ListValueFrom(ctx, types.StringType, thing.Aliases)
	data.Aliases = aliases

	if len(thing.Tags) > 0 {
		tags, tagDiags := types.ListValueFrom(ctx, types.StringType, thing.Tags)
		diags.Append(tagDiags...)
		data.Tags = tags
	} else {
		data.Tags = types.ListNull(types.StringType)
	}

	if thing.Settings != nil {
		var settings settingsModel
		diags.Append(data.Settings.As(ctx, &settings, basetypes.ObjectAsOptions{UnhandledNullAsEmpty: true})...)
		settings.Mode = types.StringValue(thing.Settings.Mode)
		object, objectDiags := types.ObjectValueFrom(ctx, data.Settings.AttributeTypes(ctx), settings)
		diags.Append(objectDiags...)
		data.Settings = object
	}
	return diags
}
