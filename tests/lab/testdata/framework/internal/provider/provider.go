package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
)

type labProvider struct{}

func New() provider.Provider { return &labProvider{} }

func (p *labProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "lab"
}

func (p *labProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (p *labProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (p *labProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p *labProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{NewThingResource}
}
