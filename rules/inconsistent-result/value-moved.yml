# yaml-language-server: $schema=../rule.schema.json
# A value leaves one attribute and enters another: as errors after apply, or as a diff.
common:
  cause: read-into-wrong-attribute
  confidence: medium
  owner: provider
  when:
    difference: moved

  headline: the value of {moved_from} comes back in {moved_to}
  explanation: >-
    The same value leaves one attribute and enters the other. The two are probably aliases, and the provider stores
    the one that you did not use.
  workaround:
    - text: >-
        If the two mean the same, configure {moved_to} instead of {moved_from}. If they do not, the service's default
        then applies to the one left out.
      verified: {tool: Terraform 1.15.5, scenarios: [value_moved]}

  fixes:
    - text: Store the value in whichever of the two attributes the plan or prior state uses.
      verified: {tool: Terraform 1.15.5, scenarios: [value_moved]}
  links:
    - title: Data consistency errors
      url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/data-consistency-errors

rules:
  - id: value-moved
    signatures: [inconsistent-result]
    priority: 730
    examples:
      match:
        - |
          Error: Provider produced inconsistent result after apply
          When applying changes to example_thing.main, provider "example" produced an unexpected new value:
          .host: was cty.StringVal("db1"), but now null.

          Error: Provider produced inconsistent result after apply
          When applying changes to example_thing.main, provider "example" produced an unexpected new value:
          .address: was null, but now cty.StringVal("db1").
      no_match:
        - |
          Error: Provider produced inconsistent result after apply
          When applying changes to example_thing.main, provider "example" produced an unexpected new value:
          .host: was cty.StringVal("db1"), but now null.

          Error: Provider produced inconsistent result after apply
          When applying changes to example_thing.main, provider "example" produced an unexpected new value:
          .address: was null, but now cty.StringVal("db2").

  - id: value-moved-diff
    signatures: [non-empty-plan]
    priority: 870
    examples:
      match:
        - |
          Every plan shows this again, straight after an apply:

            # example_thing.main will be updated in-place
            ~ resource "example_thing" "main" {
                - address = "db1" -> null
                + host    = "db1"
              }
      no_match:
        - |
          Every plan shows this again, straight after an apply:

            # example_thing.main will be updated in-place
            ~ resource "example_thing" "main" {
                - private = true -> null
                + shared  = true
              }
