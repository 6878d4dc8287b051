/*
# Both SDKs null a write-only value themselves, so here only Terraform is told that the argument is one.
config: |
  resource "lab_thing" "main" {
    name = "main"
    seed = "starter"
  }
bugs:
  - builds: [framework]
    rule: write-only-returned
    seen_in: failed plan
    shows: for the write-only
*/

package scenarios

import (
	"context"

	fwschema "github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"

	"lab/kit"
)

type writeOnlySeed struct{ tfprotov6.ProviderServer }

func (s writeOnlySeed) GetProviderSchema(ctx context.Context, req *tfprotov6.GetProviderSchemaRequest) (*tfprotov6.GetProviderSchemaResponse, error) {
	resp, err := s.ProviderServer.GetProviderSchema(ctx, req)
	for _, attribute := range resp.ResourceSchemas["lab_thing"].Block.Attributes {
		attribute.WriteOnly = attribute.Name == "seed"
	}
	return resp, err
}

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.Framework.Wrap = func(server tfprotov6.ProviderServer) tfprotov6.ProviderServer { return writeOnlySeed{server} }
	lab.Framework.Attributes["seed"] = fwschema.StringAttribute{Optional: true}
	if lab.Fixed {
		lab.Framework.Attributes["seed"] = fwschema.StringAttribute{Optional: true, WriteOnly: true}
	}
})
