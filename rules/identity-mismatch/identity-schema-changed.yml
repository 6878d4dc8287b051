# yaml-language-server: $schema=../rule.schema.json
id: identity-schema-changed
signatures: [identity-mismatch]
cause: identity-changed
priority: 560
confidence: high
owner: unknown

when:
  reason: identity-unreadable

headline: the identity in state does not fit this provider version's identity schema
explanation: >-
  Either a later provider version wrote it, or a release changed the identity's attributes without an upgrader.
workaround:
  - text: Use the provider version that last applied this state.
    verified: {tool: Terraform 1.15.5, scenarios: [identity_schema_changed]}
avoid: >-
  Do not edit or remove state without a backup from `terraform state pull`.
ask:
  - when: {prose_only: true}
    text: Please paste the whole `Error:` block.

fixes:
  - text: >-
      If a release changed the identity's attributes, raise the identity schema's version and add an identity
      upgrader from each earlier one.
links:
  - title: hashicorp/terraform-plugin-framework#1107
    url: https://github.com/hashicorp/terraform-plugin-framework/issues/1107

examples:
  match:
    - |
      Error: failed to decode identity: unsupported attribute "region". This is most likely a bug in the Provider, providers must not change the identity schema without updating the identity schema version
    - |
      Error: Unable to Upgrade Resource Identity

      This resource was implemented without an UpgradeResourceIdentity() method, however Terraform was expecting an implementation for version 0 upgrade.
  no_match:
    - |
      Error: Unexpected Identity Change
