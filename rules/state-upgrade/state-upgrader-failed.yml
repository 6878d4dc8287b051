# yaml-language-server: $schema=../rule.schema.json
id: state-upgrader-failed
signatures: [state-upgrade]
cause: state-type-changed
priority: 510
confidence: medium
owner: provider

when:
  reason: upgrader-failed

headline: the state upgrader of {resource_type} does not turn your state into the current schema
explanation: >-
  An upgrader ran, but failed or left something in its old shape. Often an attribute changed its type or was removed.
workaround:
  - text: Pin the last provider version that worked, with the configuration that it took.
    verified: {tool: Terraform 1.15.5, scenarios: [state_upgrader_failed]}
avoid: >-
  Do not edit state or run `terraform state rm` before you have backed it up with `terraform state pull`, and
  checked that the resource can be imported.
ask:
  - when: {prose_only: true}
    text: Please paste the whole `Error:` block, but not the state.

fixes:
  - text: >-
      Make the upgrader return every attribute in its current type, and no others. Test it on state that the
      earlier release really wrote, with optional attributes both set and null.
    verified: {tool: Terraform 1.15.5, scenarios: [state_upgrader_failed]}
links:
  - title: cloudflare/terraform-provider-cloudflare#7098
    url: https://github.com/cloudflare/terraform-provider-cloudflare/issues/7098

examples:
  match:
    - |
      Error: Unable to Upgrade Resource State

      After attempting a resource state upgrade to version 0, the provider returned
      state data that was not compatible with the current schema.
  no_match:
    - |
      Error: Unable to Upgrade Resource State

      This resource was implemented with an UpgradeState() method, however Terraform was expecting an implementation for version 1 upgrade.
