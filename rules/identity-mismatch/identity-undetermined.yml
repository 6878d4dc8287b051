# yaml-language-server: $schema=../rule.schema.json
id: identity-undetermined
signatures: [identity-mismatch]
cause: undetermined
priority: 0
confidence: medium
owner: provider

headline: Terraform rejected the identity that the provider returned
explanation: An identity must fit its schema, and hold no unknown or sensitive value.
ask: Please say whether this was a plan, an apply or an import, and with which Terraform and provider versions.

links:
  - title: hashicorp/terraform-plugin-framework#1107
    url: https://github.com/hashicorp/terraform-plugin-framework/issues/1107

examples:
  match:
    - |
      Error: Provider produced invalid identity

      Provider "example.com/acme/example" returned an identity with unknown values for example_thing.main.
  no_match:
    - |
      Error: Provider produced null identity
