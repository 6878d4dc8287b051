# yaml-language-server: $schema=../rule.schema.json
id: prior-schema-differs
signatures: [state-upgrade]
cause: state-type-changed
priority: 540
confidence: high
owner: provider

when:
  reason: prior-schema-differs

headline:
  - when: {path_end: root}
    text: the state upgrader expects other types than your state has
  - the state upgrader expects {attribute} in another type than your state has
explanation: >-
  An upgrader exists, but its `PriorSchema` does not describe what was saved. Often two releases saved different
  shapes under one schema version.
workaround:
  - text: Pin the last provider version that worked, with the configuration that it took.
    verified: {tool: Terraform 1.15.5, scenarios: [state_prior_schema]}
avoid: >-
  Do not edit state or run `terraform state rm` before you have backed it up with `terraform state pull`, and
  checked that the resource can be imported.
ask:
  - when: {prose_only: true}
    text: Please paste the whole `Error:` block, but not the state.

fixes:
  - sdk: framework
    text: >-
      Make `PriorSchema` match what that version saved. If it saved more than one shape, leave `PriorSchema` out
      and decode `req.RawState.JSON` in the upgrader.
    verified: {tool: Terraform 1.15.5, scenarios: [state_prior_schema]}
links:
  - title: cloudflare/terraform-provider-cloudflare#7098
    url: https://github.com/cloudflare/terraform-provider-cloudflare/issues/7098

examples:
  match:
    - |
      Error: Unable to Read Previously Saved State for UpgradeResourceState

      There was an error reading the saved resource state using the prior resource
      schema defined for version 0 upgrade.

      AttributeName("settings"): invalid JSON, expected "[", got "{"
  no_match:
    - |
      Error: Unable to Read Previously Saved State for UpgradeResourceState

      There was an error reading the saved resource state using the current resource schema.
