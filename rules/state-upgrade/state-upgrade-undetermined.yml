# yaml-language-server: $schema=../rule.schema.json
id: state-upgrade-undetermined
signatures: [state-upgrade]
cause: undetermined
priority: 0
confidence: medium
owner: unknown

headline: the provider could not upgrade the saved state of {resource_type}
explanation: A state upgrader most likely ran and failed, but the paste does not show on what.
workaround:
  - text: Pin the last provider version that worked.
avoid: Do not edit state or run `terraform state rm` before you have backed it up with `terraform state pull`.
ask: Please paste the whole error, and say which provider version last worked. Do not paste the state, which can hold secrets.

links:
  - title: CleverCloud/terraform-provider-clevercloud#265
    url: https://github.com/CleverCloud/terraform-provider-clevercloud/issues/265

examples:
  match:
    - |
      Error: Error upgrading resource state
  no_match:
    - |
      Error: Resource instance managed by newer provider version
