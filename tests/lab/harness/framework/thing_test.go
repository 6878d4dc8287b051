// An acceptance test on terraform-plugin-testing, which cannot share a binary with the harness of SDKv2.
package framework

import (
	"os"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"lab/kit"
	_ "lab/scenarios"
)

func TestAccThing(t *testing.T) {
	resource.Test(t, resource.TestCase{
		ProtoV6ProviderFactories: map[string]func() (tfprotov6.ProviderServer, error){
			"lab": func() (tfprotov6.ProviderServer, error) { return kit.Load().Framework.Server(), nil },
		},
		Steps: []resource.TestStep{
			{Config: os.Getenv("LAB_CONFIG")},
			{
				ResourceName: "lab_thing.main", ImportState: true, ImportStateVerify: true,
				SkipFunc: func() (bool, error) { return os.Getenv("LAB_IMPORT") == "", nil },
			},
		},
	})
}
