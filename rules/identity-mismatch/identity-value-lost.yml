# yaml-language-server: $schema=../rule.schema.json
id: identity-value-lost
signatures: [identity-mismatch]
cause: identity-changed
priority: 510
confidence: high
owner: provider

when:
  reason: identity-changed
  expected: value
  actual: [null, empty]

headline: the provider now leaves {attribute} empty in the resource's identity
explanation: >-
  State has a value for it, so the object is probably the same. The response may lack it, or a provider setting may
  skip looking it up.
workaround:
  - text: If it began with a change to the provider's version or settings, undo that.
    verified: {tool: Terraform 1.15.5, scenarios: [identity_value_lost]}
avoid: Do not remove the resource from state and import it, which would store the incomplete identity.

fixes:
  - text: Keep the stored value of {attribute} in the identity when the provider cannot find it, or return an error.
links:
  - title: hashicorp/terraform-provider-aws#45743
    url: https://github.com/hashicorp/terraform-provider-aws/issues/45743

examples:
  match:
    - |
      Error: Unexpected Identity Change

      Current Identity: tftypes.Object["owner":tftypes.String]<"owner":tftypes.String<"a">>

      New Identity: tftypes.Object["owner":tftypes.String]<"owner":tftypes.String<"">>
  no_match:
    - |
      Error: Unexpected Identity Change

      Current Identity: tftypes.Object["owner":tftypes.String]<"owner":tftypes.String<"a">>

      New Identity: tftypes.Object["owner":tftypes.String]<"owner":tftypes.String<"b">>
