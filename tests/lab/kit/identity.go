package kit

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/identityschema"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

type identitySetting struct {
	fields []string
	isSet  func(remote Object) bool
}

// Identify gives the resource, in both SDKs, an identity made of these fields of the response.
// The provider sets it for the responses that isSet accepts, or for all if that is nil.
func (lab *Lab) Identify(fields []string, isSet func(remote Object) bool) {
	if isSet == nil {
		isSet = func(Object) bool { return true }
	}
	lab.Framework.identity = &identitySetting{fields, isSet}

	attributes := map[string]*schema.Schema{}
	for _, field := range fields {
		attributes[field] = &schema.Schema{Type: schema.TypeString, RequiredForImport: true}
	}
	lab.SDK.Identity = &schema.ResourceIdentity{SchemaFunc: func() map[string]*schema.Schema { return attributes }}
	flatten := lab.SDK.Flatten
	lab.SDK.Flatten = func(d *schema.ResourceData, remote Object) error {
		identity, err := d.Identity()
		for _, field := range fields {
			if err == nil && isSet(remote) {
				err = identity.Set(field, remote.String(field))
			}
		}
		if err != nil {
			return err
		}
		return flatten(d, remote)
	}
}

// identifiedResource is a type of its own, since the framework expects an identity wherever IdentitySchema exists.
type identifiedResource struct{ *FrameworkResource }

func (r identifiedResource) IdentitySchema(_ context.Context, _ resource.IdentitySchemaRequest, resp *resource.IdentitySchemaResponse) {
	resp.IdentitySchema.Attributes = map[string]identityschema.Attribute{}
	for _, field := range r.identity.fields {
		resp.IdentitySchema.Attributes[field] = identityschema.StringAttribute{RequiredForImport: true}
	}
}

func (r identifiedResource) Create(ctx context.Context, req resource.CreateRequest, resp *resource.CreateResponse) {
	r.FrameworkResource.Create(ctx, req, resp)
	r.setIdentity(ctx, resp.State, resp.Identity, &resp.Diagnostics)
}

func (r identifiedResource) Read(ctx context.Context, req resource.ReadRequest, resp *resource.ReadResponse) {
	r.FrameworkResource.Read(ctx, req, resp)
	r.setIdentity(ctx, resp.State, resp.Identity, &resp.Diagnostics)
}

func (r identifiedResource) Update(ctx context.Context, req resource.UpdateRequest, resp *resource.UpdateResponse) {
	r.FrameworkResource.Update(ctx, req, resp)
	r.setIdentity(ctx, resp.State, resp.Identity, &resp.Diagnostics)
}

func (r identifiedResource) setIdentity(ctx context.Context, state tfsdk.State, identity *tfsdk.ResourceIdentity, diags *diag.Diagnostics) {
	if diags.HasError() || state.Raw.IsNull() {
		return
	}
	remote, err := r.api.Get(ToObject(state.Raw).String("id"))
	diags.Append(fromErr(err)...)
	for _, field := range r.identity.fields {
		if err == nil && r.identity.isSet(remote) {
			diags.Append(identity.SetAttribute(ctx, path.Root(field), remote.String(field))...)
		}
	}
}
