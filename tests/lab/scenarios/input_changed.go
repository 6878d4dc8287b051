/*
# A build step rewrites the file between the plan and the apply. The provider has no bug.
files: {bundle.txt: old build}
config: |
  resource "terraform_data" "build" {
    provisioner "local-exec" {
      command = "printf 'new build' > bundle.txt"
    }
  }
  data "lab_file" "bundle" {
    path       = "bundle.txt"
    depends_on = [terraform_data.build]
  }
  resource "lab_thing" "main" {
    name             = "main"
    source_code_hash = filesha256("bundle.txt")
    depends_on       = [terraform_data.build]
  }
bugs:
  - builds: [sdkv2]
    rule: file-changed-after-plan
    shows: inconsistent
    state: untouched
    workaround:
      Build the file before planning, and apply with the same copy.:
        [restart: buggy, write: {bundle.txt: new build}, apply]
      If Terraform makes it, take the checksum from a data source that depends on that step, such as `archive_file` or `local_file`.:
        [restart: buggy, edit: {filesha256("bundle.txt"): data.lab_file.bundle.id}, apply]
    avoid:
      Do not add `depends_on`: [restart: buggy, apply fails: inconsistent]
*/

package scenarios

import (
	"crypto/sha256"
	"fmt"
	"os"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.SDK.Schema["source_code_hash"] = &schema.Schema{Type: schema.TypeString, Required: true}
	lab.SDK.AddDataSource("lab_file", "path", func(file string) (string, error) {
		content, err := os.ReadFile(file)
		return fmt.Sprintf("%x", sha256.Sum256(content)), err
	})
})
