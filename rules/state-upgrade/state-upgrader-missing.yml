# yaml-language-server: $schema=../rule.schema.json
id: state-upgrader-missing
signatures: [state-upgrade]
cause: state-upgrader-missing
priority: 500
confidence: medium
owner: provider

when:
  reason: [upgrader-missing, unable-to-upgrade]
high_when:
  reason: upgrader-missing

headline: '{resource_type} has a new schema version, but no upgrader from the one in your state'
explanation: >-
  This often follows a major release, or a move from SDKv2 to the framework.
other_cause:
  - text: an upgrader exists, and it failed
    check: see whether the error says "expecting an implementation".
workaround:
  - text: Pin the last provider version that worked. If its upgrade guide names a release to pass through, apply with that one first.
    verified: {tool: Terraform 1.15.5, scenarios: [state_upgrader_missing]}
avoid: >-
  Do not edit `schema_version` by hand: renamed attributes would be lost. Before any change to state, such as
  `terraform state rm`, back it up with `terraform state pull`, and check that the resource can be imported.
ask:
  - when: {prose_only: true}
    text: Please paste the whole `Error:` block, but not the state.

fixes:
  - sdk: framework
    text: >-
      Return an upgrader from `UpgradeState` for every earlier version, including 0 and those of the SDKv2 resource.
      The framework does not chain them: each must produce the current schema.
    code: |
      return map[int64]resource.StateUpgrader{
      	0: {PriorSchema: &schemaV0, StateUpgrader: upgradeFromV0},
      }
    verified: {tool: Terraform 1.15.5, scenarios: [state_upgrader_missing]}
  - sdk: sdkv2
    text: Handle every earlier version in `StateUpgraders`, or in `MigrateState` if the resource still has one.
links:
  - title: CleverCloud/terraform-provider-clevercloud#265
    url: https://github.com/CleverCloud/terraform-provider-clevercloud/issues/265

examples:
  match:
    - |
      Error: Unable to Upgrade Resource State

        with example_thing.main,
        on main.tf line 1, in resource "example_thing" "main":

      This resource was implemented without an UpgradeState() method, however
      Terraform was expecting an implementation for version 0 upgrade.
  no_match:
    - |
      Error: Resource instance managed by newer provider version
