# yaml-language-server: $schema=../rule.schema.json
id: identity-scope-changed
signatures: [identity-mismatch]
cause: identity-changed
priority: 520
confidence: high
owner: unknown

when:
  reason: identity-changed
  attribute: {matches: '^(account|region|project|subscription|tenant|org|organi[sz]ation)(_id|_name|_number)?$'}
  expected: value
  actual: value

headline: the provider now sees this object under another {attribute} than the one in state
explanation: >-
  Often the credentials or the provider's settings now point somewhere else. If they do not, the provider derives
  that part of the identity differently than before.
workaround:
  - text: Compare the two identities in the error, and use the credentials and settings that match the stored one.
    verified: {tool: Terraform 1.15.5, scenarios: [identity_other_account]}
avoid: >-
  Do not remove the resource from state before you have checked that: Terraform would forget the original object.

fixes:
  - text: If the reporter's settings did not change, derive {attribute} in the same way in Create, Read and import.
links:
  - title: scaleway/terraform-provider-scaleway#4098
    url: https://github.com/scaleway/terraform-provider-scaleway/issues/4098

examples:
  match:
    - |
      Error: Unexpected Identity Change

      Current Identity: tftypes.Object["id":tftypes.String, "region":tftypes.String]<"id":tftypes.String<"a">, "region":tftypes.String<"north">>

      New Identity: tftypes.Object["id":tftypes.String, "region":tftypes.String]<"id":tftypes.String<"a">, "region":tftypes.String<"south">>
  no_match:
    - |
      Error: Unexpected Identity Change

      Current Identity: tftypes.Object["id":tftypes.String, "region":tftypes.String]<"id":tftypes.String<"a">, "region":tftypes.String<null>>

      New Identity: tftypes.Object["id":tftypes.String, "region":tftypes.String]<"id":tftypes.String<"a">, "region":tftypes.String<"south">>
