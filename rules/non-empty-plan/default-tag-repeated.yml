# yaml-language-server: $schema=../rule.schema.json
id: default-tag-repeated
signatures: [non-empty-plan]
cause: default-tags
priority: 850
confidence: medium
owner: provider
grouping: attribute

when:
  - attribute:
      matches: ^(tags_all|terraform_labels)$
    entries: {none_of: [added]}
  - attribute: [tags, labels, effective_labels]
    default_tags: true
    expected: {none_of: [null, empty]}
  - attribute: [tags, labels, effective_labels]
    entries: {none_of: [added]}
    prose:
      matches: (?i)default[_ ](tags|labels)
  - reason: unstated
    prose:
      matches: (?i)default_(tags|labels)|tags_all
high_when:
  attribute: [tags, tags_all]
  prose:
    matches: default_tags
  difference: [presence, elements]
  expected: {none_of: [null, empty]}

headline: the provider's default tags cause a diff on {attribute} in every plan
explanation: >-
  The provider merges its defaults with the resource's own tags. When both set the same one, it cannot tell
  them apart again on refresh.
workaround:
  - text: Set each tag in only one of the two places.
    verified: {tool: Terraform 1.15.5, scenarios: [default_tag_repeated]}

fix_kinds: [plan-logic]
fixes:
  - text: >-
      In Read, keep a tag among the resource's own if the configuration or prior state has it there, even when
      it equals a default.
    code: |
      func dropDefaults[V comparable](response, defaults, prior map[string]V) {
      	maps.DeleteFunc(response, func(key string, value V) bool {
      		_, own := prior[key]
      		return !own && defaults[key] == value
      	})
      }
    verified: {tool: Terraform 1.15.5, scenarios: [default_tag_repeated]}
links:
  - title: hashicorp/terraform-provider-aws#18311
    url: https://github.com/hashicorp/terraform-provider-aws/issues/18311

examples:
  match:
    - |
      With default_tags set, every plan shows this again:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ tags = {
                + "Team" = "core"
              }
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ tags = {
                + "Team" = "core"
              }
          }
