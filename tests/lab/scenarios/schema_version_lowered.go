/*
# A release leaves out the schema's version, which was 1.
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
before: [on previous release: [apply]]
prose: This began when we upgraded the provider.
bugs:
  - builds: [framework]
    rule: schema-version-lowered
    seen_in: failed plan
    shows: managed by newer provider version
    state: untouched
    workaround:
      Pin the last provider version that worked.: [use release: previous, apply]
*/

package scenarios

import "lab/kit"

var _ = kit.Scenario(func(lab *kit.Lab) {
	if lab.Previous || lab.Fixed {
		lab.Framework.Version = 1
	}
})
