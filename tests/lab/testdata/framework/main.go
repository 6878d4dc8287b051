package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/providerserver"

	"example.com/acme/terraform-provider-lab/internal/provider"
)

func main() {
	if err := providerserver.Serve(context.Background(), provider.New, providerserver.ServeOpts{Address: "example.com/acme/lab"}); err != nil {
		log.Fatal(err)
	}
}
