# yaml-language-server: $schema=../rule.schema.json
id: identity-missing
signatures: [identity-mismatch]
cause: identity-missing
priority: 580
confidence: high
owner: provider

when:
  reason: identity-missing

headline:
  - when: {operation: create}
    text: Create finished without setting the resource's identity
  - when: {operation: update}
    text: Update finished without setting the resource's identity
  - when: {operation: read}
    text: Read finished without setting the resource's identity
  - the provider did not set the resource's identity
explanation:
  - when: {operation: read}
    text: >-
      The resource declares one, but some path skips it: often an early return, such as for an object that no
      longer exists.
  - The resource declares one, but some path skips it, often an early return.
workaround:
  - text: Pin the last provider version that worked.
    verified: {tool: Terraform 1.15.5, scenarios: [identity_missing, identity_missing_on_create]}
ask:
  - when: {prose_only: true}
    text: Please paste the whole `Error:` block.

fixes:
  - sdk: sdkv2
    text: Set the identity from `d.Identity()` on every path through Create, Read and Update that keeps the id.
    verified: {tool: Terraform 1.15.5, scenarios: [identity_missing]}
  - sdk: framework
    text: Set `resp.Identity` on every path through Create, Read and Update, before any early return.
    verified: {tool: Terraform 1.15.5, scenarios: [identity_missing]}
links:
  - title: hashicorp/terraform-plugin-framework#1193
    url: https://github.com/hashicorp/terraform-plugin-framework/issues/1193

examples:
  match:
    - |
      Error: Missing Resource Identity After Create

      The Terraform Provider unexpectedly returned no resource identity data after having no errors in the resource create.
    - |
      Error: Provider produced null identity
  no_match:
    - |
      Error: Unexpected Identity Change
