# yaml-language-server: $schema=../rule.schema.json
# The API answers with a mask or a hash of a secret: as an error after apply, or as a diff.
common:
  cause: value-masked
  confidence: medium
  owner: provider
  when:
    - difference: masked
    - difference: [hidden, unrelated]
      topics: masked

  headline: the API hides {attribute}, and the provider stores the mask
  explanation:
    - when:
        difference: masked
      text: The two values differ {difference}. If you did not mask it yourself, the API never gives the secret back.
    - Your report says that the API masks or hashes it. What the provider stores then never equals your value.
  avoid: Do not copy the mask into your configuration, because it would become the secret.

  fixes:
    - text: >-
        Keep the planned or prior value of {attribute} in state instead of the response, or make the argument
        write-only.
      verified: {tool: Terraform 1.15.5, scenarios: [value_masked]}
  links:
    - title: Write-only arguments
      url: https://developer.hashicorp.com/terraform/plugin/framework/resources/write-only-arguments

rules:
  - id: secret-masked
    possible_when:
      - {difference: hidden, sensitive: true}
    signatures: [inconsistent-result]
    priority: 720
    examples:
      match:
        - |
          Error: Provider produced inconsistent result after apply
          When applying changes to example_thing.main, provider "example" produced an unexpected new value:
          .password: was cty.StringVal("hunter2"), but now cty.StringVal("********").
      no_match:
        - |
          Error: Provider produced inconsistent result after apply
          When applying changes to example_thing.main, provider "example" produced an unexpected new value:
          .password: was cty.StringVal("xxxx"), but now cty.StringVal("********").

  - id: secret-masked-diff
    possible_when:
      - {difference: hidden}
    signatures: [non-empty-plan]
    priority: 720
    workaround:
      - text: >-
          Add {attribute} to `ignore_changes`. A new secret is then no longer sent, so take it out again to rotate.
        verified: {tool: Terraform 1.15.5, scenarios: [value_masked]}
    workaround_in_use_when:
      ignored: true
    examples:
      match:
        - |
          Every plan shows this again, straight after an apply:

            # example_thing.main will be updated in-place
            ~ resource "example_thing" "main" {
                ~ password = "*****" -> "hunter2"
              }
      no_match:
        - |
          Every plan shows this again, straight after an apply:

            # example_thing.main will be updated in-place
            ~ resource "example_thing" "main" {
                ~ password = "old" -> "hunter2"
              }
