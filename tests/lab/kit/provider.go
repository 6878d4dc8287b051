package kit

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
)

// Address is the provider's source address. Nothing is served there.
const Address = "example.com/acme/lab"

// Server serves the resource.
func (r *FrameworkResource) Server() tfprotov6.ProviderServer {
	var thing resource.Resource = r
	if r.identity != nil {
		thing = identifiedResource{r}
	}
	server := providerserver.NewProtocol6(frameworkProvider{thing})()
	if r.Wrap != nil {
		return r.Wrap(server)
	}
	return server
}

type frameworkProvider struct{ thing resource.Resource }

func (frameworkProvider) Metadata(_ context.Context, _ provider.MetadataRequest, resp *provider.MetadataResponse) {
	resp.TypeName = "lab"
}

func (frameworkProvider) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (frameworkProvider) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {
}

func (frameworkProvider) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (p frameworkProvider) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return p.thing }}
}
