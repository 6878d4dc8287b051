# yaml-language-server: $schema=../rule.schema.json
id: identity-changed
signatures: [identity-mismatch]
cause: identity-changed
priority: 500
confidence: medium
owner: provider

when:
  reason: identity-changed
high_when:
  path_end: name

headline:
  - when: {path_end: name}
    text: the resource's identity holds {attribute}, which has changed
  - the provider returned a different identity than the one in state
explanation:
  - when: {path_end: name}
    text: >-
      An identity must never change. Either this value can, or the provider now derives it differently.
  - >-
    An identity must never change. First check that your credentials still point at the same account and region.
state:
  - when: {operation: update}
    text: The update most likely went through, and the new identity was saved.
workaround:
  - when: {operation: update}
    text: Keep your edit and run `terraform plan`. It should be empty.
    verified: {tool: Terraform 1.15.5, scenarios: [identity_edited]}
  - when: {path_end: name}
    text: >-
      If it began with a provider upgrade, pin the earlier version. Otherwise you must edit state, so back it up with
      `terraform state pull`. Then, only if the resource can be imported, `terraform state rm` it and import it again.
    verified: {tool: Terraform 1.15.5, scenarios: [identity_changed, identity_respelled]}
avoid:
  - when: {operation: update}
    text: 'Do not undo the edit to get rid of the error: that changes the identity again.'
  - when: {path_end: root}
    text: Do not remove the resource from state before you have checked that.
  - 'Do not apply between those two steps: Terraform would create the object again.'
ask:
  - when: {path_end: root}
    text: Please paste both identities from the end of the error. Mask their values so that equal ones stay equal.

fixes:
  - sdk: sdkv2
    text: Keep values that can change out of the identity. If the API really renames the object, declare that.
    code: |
      ResourceBehavior: schema.ResourceBehavior{MutableIdentity: true},
    verified: {tool: Terraform 1.15.5, scenarios: [identity_changed]}
  - sdk: framework
    text: Keep values that can change out of the identity. If the API really renames the object, declare that in `Metadata`.
    code: |
      resp.ResourceBehavior.MutableIdentity = true
    verified: {tool: Terraform 1.15.5, scenarios: [identity_changed]}
links:
  - title: scaleway/terraform-provider-scaleway#4098
    url: https://github.com/scaleway/terraform-provider-scaleway/issues/4098

examples:
  match:
    - |
      Error: Unexpected Identity Change: During the read operation, the Terraform Provider unexpectedly returned a different identity then the previously stored one.

      Current Identity: cty.ObjectVal(map[string]cty.Value{"slug":cty.StringVal("first")})

      New Identity: cty.ObjectVal(map[string]cty.Value{"slug":cty.StringVal("second")})
    - |
      Error: Provider produced different identity

      Provider "example.com/acme/example" returned a different identity for example_thing.main than the previously stored one.
  no_match:
    - |
      Error: Missing Resource Identity After Read
