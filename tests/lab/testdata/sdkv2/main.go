package main

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"example.com/acme/terraform-provider-lab/internal/provider"
)

func main() {
	plugin.Serve(&plugin.ServeOpts{ProviderFunc: provider.New, ProviderAddr: "example.com/acme/lab"})
}
