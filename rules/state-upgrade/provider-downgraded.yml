# yaml-language-server: $schema=../rule.schema.json
id: provider-downgraded
signatures: [state-upgrade]
cause: provider-downgraded
priority: 580
confidence: high
owner: configuration
grouping: related

when:
  reason: newer-provider

headline: this state was saved by a later provider version than the one now selected
explanation: >-
  State is never converted back. One apply with a later version is enough, for example in CI or on a machine
  without the lock file.
workaround:
  - text: Select that later version again, run `terraform init -upgrade`, and commit `.terraform.lock.hcl`.
    verified: {tool: Terraform 1.15.5, scenarios: [provider_downgraded]}
avoid: >-
  Do not restore older state: it forgets what was made since. Before any other change to state, back it up with
  `terraform state pull`.

fixes:
  - text: >-
      If the reporter did not go back, check whether a release lowered the schema's version, as when a resource moves
      to the framework and its `Version` is left out.
links:
  - title: Dependency lock file
    url: https://developer.hashicorp.com/terraform/language/files/dependency-lock

examples:
  match:
    - |
      Error: Resource instance managed by newer provider version

      The current state of example_thing.main was created by a newer provider version than is currently selected.
  no_match:
    - |
      Error: Unable to Upgrade Resource State
