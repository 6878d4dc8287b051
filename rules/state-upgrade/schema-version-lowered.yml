# yaml-language-server: $schema=../rule.schema.json
id: schema-version-lowered
signatures: [state-upgrade]
cause: schema-version-lowered
priority: 585
confidence: medium
owner: provider

when:
  reason: newer-provider
  # Not a bare "upgrade", which the error itself advises.
  prose:
    matches: >-
      (?i)\b(upgrad(ed|ing)|bump(ed|ing)|updat(ed|ing) (to|from|the (\S+ )?provider)|(after|since) (\w+ ){0,2}(upgrade|bump))\b
unless:
  prose:
    matches: (?i)downgrad|\brevert|\b(roll\w*|went|go|going|switch\w*|mov\w+|pinn\w+) ?(\w+ )?back
possible_when:
  - {reason: newer-provider}

headline: the new release lowered this resource's schema version
explanation: Terraform then takes your state for a later provider's.
other_cause:
  - text: someone applied with a still later version
    check: see whether the release that you had before can still plan.
workaround:
  - text: Pin the last provider version that worked.
    verified: {tool: Terraform 1.15.5, scenarios: [schema_version_lowered]}
avoid: Do not edit `schema_version` in state.

fixes:
  - kind: other
    text: >-
      Restore the schema's version. It is easily lost in a move to the framework, where `SchemaVersion` becomes the
      schema's `Version`.
    verified: {tool: Terraform 1.15.5, scenarios: [schema_version_lowered]}
links:
  - title: State upgrade
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/state-upgrade

examples:
  match:
    - |
      This began when we upgraded from 2.3.0 to 2.4.0.

      Error: Resource instance managed by newer provider version
  no_match:
    - |
      We upgraded to 2.4.0, and then rolled back.

      Error: Resource instance managed by newer provider version
    - |
      The current state of example_thing.main was created by a newer provider version than is currently selected.
      Upgrade the example provider to work with this state.
