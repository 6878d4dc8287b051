# yaml-language-server: $schema=../rule.schema.json
id: identity-stored-as-null
signatures: [identity-mismatch]
cause: identity-changed
priority: 540
confidence: high
owner: provider

when:
  reason: identity-was-null

headline: the identity saved in state has no values, so the real one counts as a change
explanation: >-
  In the error, every attribute of the first identity is null. That can happen when a create or an update fails
  partway, or when an earlier provider version did not save the identity.
workaround:
  - text: >-
      Try the newest provider release. Failing that, you must edit state, so back it up first with
      `terraform state pull`. Then, only if the resource can be imported, `terraform state rm` it and import it again.
avoid: 'Do not apply between those two steps: Terraform would create the object again.'

fixes:
  - sdk: sdkv2
    text: Upgrade terraform-plugin-sdk to 2.38.1 or later, which accepts a new identity where the stored one is all null.
  - sdk: framework
    text: Upgrade the framework to 1.16.1 or later, which accepts a new identity where the stored one is all null.
links:
  - title: hashicorp/terraform-plugin-sdk#1527
    url: https://github.com/hashicorp/terraform-plugin-sdk/issues/1527
  - title: hashicorp/terraform-plugin-framework#1229
    url: https://github.com/hashicorp/terraform-plugin-framework/issues/1229

examples:
  match:
    - |
      Error: Unexpected Identity Change: During the read operation, the Terraform Provider unexpectedly returned a different identity then the previously stored one.

      Current Identity: cty.ObjectVal(map[string]cty.Value{"id":cty.NullVal(cty.String), "region":cty.NullVal(cty.String)})

      New Identity: cty.ObjectVal(map[string]cty.Value{"id":cty.StringVal("a"), "region":cty.StringVal("north")})
  no_match:
    - |
      Error: Unexpected Identity Change

      Current Identity: cty.ObjectVal(map[string]cty.Value{"id":cty.StringVal("a"), "region":cty.NullVal(cty.String)})

      New Identity: cty.ObjectVal(map[string]cty.Value{"id":cty.StringVal("a"), "region":cty.StringVal("north")})
