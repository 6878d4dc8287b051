/*
# An SDKv2 resource stores its domain with a final dot, after another resource has planned with the configured one.
config: |
  resource "lab_thing" "zone" {
    name   = "zone"
    domain = "example.org"
  }
  resource "lab_thing" "main" {
    name   = "main"
    target = lab_thing.zone.domain
  }
bugs:
  - builds: [sdkv2]
    rule: upstream-changed-format
    shows: invalid new value for .target
    state: untouched
    workaround:
      Plan and apply again.:
        [apply]
      To avoid it, write the value at its source in the form after "but now", if it means the same. That one is then in force.:
        [restart: buggy, edit: {example.org: example.org.}, apply]
    avoid:
      Suppressing the diff: [restart: harmful, apply fails: inconsistent final plan]
*/

package scenarios

import (
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"lab/kit"
)

var _ = kit.Scenario(func(lab *kit.Lab) {
	canonical := func(domain string) string { return strings.TrimSuffix(domain, ".") }
	suppress := func(_, old, new string, _ *schema.ResourceData) bool { return canonical(old) == canonical(new) }
	lab.API.OnWrite = func(stored kit.Object) {
		if domain := stored.String("domain"); domain != "" {
			stored["domain"] = canonical(domain) + "."
		}
	}

	lab.SDK.Schema["domain"] = &schema.Schema{Type: schema.TypeString, Optional: true, DiffSuppressFunc: suppress}
	lab.SDK.Schema["target"] = &schema.Schema{Type: schema.TypeString, Optional: true}
	if lab.Harmful {
		lab.SDK.Schema["target"].DiffSuppressFunc = suppress
	}
	if lab.Fixed {
		lab.SDK.Flatten = func(d *schema.ResourceData, remote kit.Object) error {
			key, returned := "domain", remote.String("domain")
			if canonical(d.Get(key).(string)) != canonical(returned) {
				return d.Set(key, returned)
			}
			return nil
		}
	}
})
