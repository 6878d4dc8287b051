// The lab's provider. It serves one scenario, on the SDK that LAB_BUILD names.
package main

import (
	"log"
	"os"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"

	"lab/kit"
	_ "lab/scenarios"
)

func main() {
	lab := kit.Load()
	if strings.HasPrefix(os.Getenv("LAB_BUILD"), "sdkv2") {
		plugin.Serve(&plugin.ServeOpts{ProviderFunc: lab.SDK.Provider, ProviderAddr: kit.Address})
	} else if err := tf6server.Serve(kit.Address, lab.Framework.Server); err != nil {
		log.Fatal(err)
	}
}
