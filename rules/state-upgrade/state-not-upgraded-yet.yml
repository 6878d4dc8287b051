# yaml-language-server: $schema=../rule.schema.json
id: state-not-upgraded-yet
signatures: [state-upgrade]
cause: state-type-changed
priority: 560
confidence: medium
owner: unknown

when:
  reason: state-not-upgraded

headline: the state of {resource_type} is in another provider version's schema, and was read without being upgraded
explanation: >-
  Terraform upgrades a resource's state only when it plans that resource. `show`, `import` and `-target` read the
  others as they were saved.
workaround:
  - text: >-
      Back up the state with `terraform state pull`, since the next step rewrites it. Then run
      `terraform apply -refresh-only`, without `-target`. If that fails too, pin the last provider version that worked.
    verified: {tool: Terraform 1.15.5, scenarios: [state_not_upgraded]}
avoid: Do not edit state by hand, or remove the resource from it, before you have tried that.
ask:
  - when: {prose_only: true}
    text: Please paste the whole `Error:` block, but not the state.

fixes:
  - text: If a full plan fails too, raise the schema's version and add a state upgrader that converts or drops the old attribute.
links:
  - title: cloudflare/terraform-provider-cloudflare#4888
    url: https://github.com/cloudflare/terraform-provider-cloudflare/issues/4888

examples:
  match:
    - |
      Warning: Failed to decode resource from state

      Error decoding "example_thing.main" from prior state: unsupported attribute "legacy_mode"
    - |
      Failed to marshal state to json: schema version 0 for example_thing.main in state does not match version 1 from the provider
  no_match:
    - |
      Failed to marshal state to json: schema version 2 for example_thing.main in state does not match version 1 from the provider
