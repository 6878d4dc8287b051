# yaml-language-server: $schema=../rule.schema.json
id: write-only-returned
signatures: [invalid-result, invalid-plan]
cause: write-only-returned
priority: 800
confidence: high
owner: provider

when:
  reason: write-only-value

headline: the provider returns a value for {attribute}, which is write-only
explanation: Terraform keeps such a value out of the plan and the state, so the provider must return null for it.

fixes:
  - when:
      phase: import
    kind: other
    text: Leave {attribute} null in the state that the import returns.
  - when:
      phase: [upgrade, move]
    kind: other
    text: Set {attribute} to null in the converted state, even if the old state has a value.
  - when:
      phase: {none_of: [import, upgrade, move]}
    kind: other
    text: Read {attribute} from the configuration alone, and leave it null in every plan and state that is returned.
    verified: {tool: Terraform 1.15.5, scenarios: [write_only_returned]}
links:
  - title: Write-only arguments
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/write-only-arguments

examples:
  match:
    - |
      Error: Provider produced invalid object
      Provider "example" returned a value for the write-only attribute "example_thing.main.secret_wo" during refresh.
  no_match:
    - |
      Error: Provider returned invalid result object after apply
      After applying a Create plan, the provider returned a null object for example_thing.main.
