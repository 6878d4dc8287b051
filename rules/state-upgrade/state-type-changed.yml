# yaml-language-server: $schema=../rule.schema.json
id: state-type-changed
signatures: [state-upgrade]
cause: state-type-changed
priority: 520
confidence: high
owner: provider

when:
  reason: state-unreadable

headline:
  - when: {path_end: root}
    text: an attribute of {resource_type} changed its type, and no state upgrader converts it
  - '{attribute} changed its type, and no state upgrader converts it'
explanation: >-
  Your state holds the shape that another provider version saved, such as a list where an object is now expected.
workaround:
  - text: Pin the last provider version that worked, with the configuration that it took.
    verified: {tool: Terraform 1.15.5, scenarios: [state_type_changed]}
avoid: >-
  Do not edit state or run `terraform state rm` before you have backed it up with `terraform state pull`, and
  checked that the resource can be imported.
ask:
  - when: {prose_only: true}
    text: Please paste the whole `Error:` block, but not the state.

fixes:
  - sdk: sdkv2
    text: Raise `SchemaVersion`, and convert the old value in a state upgrader. Some state of the old version may already have the new type.
    code: |
      SchemaVersion: 1,
      StateUpgraders: []schema.StateUpgrader{
      	{Version: 0, Type: resourceV0().CoreConfigSchema().ImpliedType(), Upgrade: upgradeFromV0},
      },
    verified: {tool: Terraform 1.15.5, scenarios: [state_type_changed]}
  - sdk: framework
    text: Raise the schema's `Version`, and convert the old value in `UpgradeState`. Some state of the old version may already have the new type.
    verified: {tool: Terraform 1.15.5, scenarios: [state_type_changed]}
links:
  - title: cloudflare/terraform-provider-cloudflare#4888
    url: https://github.com/cloudflare/terraform-provider-cloudflare/issues/4888

examples:
  match:
    - |
      Error: Unable to Read Previously Saved State for UpgradeResourceState

      There was an error reading the saved resource state using the current resource schema.

      AttributeName("settings"): invalid JSON, expected "{", got "["
    - |
      Error: missing expected [

        with example_thing.main,
        on main.tf line 1, in resource "example_thing" "main":
  no_match:
    - |
      Error: Unable to Read Previously Saved State for UpgradeResourceState

      There was an error reading the saved resource state using the prior resource schema defined for version 0 upgrade.
