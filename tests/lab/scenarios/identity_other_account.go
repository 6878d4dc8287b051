/*
# Other credentials find an object of the same name in another account. The provider has no bug.
tools: [terraform] # OpenTofu 1.11 stores no identity
config: |
  resource "lab_thing" "main" {
    name = "main"
  }
before: [apply, api gets: {account_id: staging}]
bugs:
  - builds: [framework]
    rule: identity-scope-changed
    seen_in: failed plan
    shows: Unexpected Identity Change
    state: untouched
    workaround:
      Compare the two identities in the error, and use the credentials and settings that match the stored one.:
        [api gets: {account_id: production}, apply]
*/

package scenarios

import "lab/kit"

var _ = kit.Scenario(func(lab *kit.Lab) {
	lab.API.OnWrite = func(stored kit.Object) { stored["account_id"] = "production" }
	lab.Identify([]string{"id", "account_id"}, nil)
})
