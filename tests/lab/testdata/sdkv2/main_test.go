package main

import (
	"os"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/resource"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"example.com/acme/terraform-provider-lab/internal/provider"
)

func TestAccThing(t *testing.T) {
	resource.Test(t, resource.TestCase{
		ProviderFactories: map[string]func() (*schema.Provider, error){
			"lab": func() (*schema.Provider, error) { return provider.New(), nil },
		},
		Steps: []resource.TestStep{{Config: os.Getenv("LAB_CONFIG")}},
	})
}
