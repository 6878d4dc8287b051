// An acceptance test on the harness inside terraform-plugin-sdk/v2.
package sdkv2

import (
	"os"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/resource"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
	_ "lab/scenarios"
)

func TestAccThing(t *testing.T) {
	resource.Test(t, resource.TestCase{
		ProviderFactories: map[string]func() (*schema.Provider, error){
			"lab": func() (*schema.Provider, error) { return kit.Load().SDK.Provider(), nil },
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
