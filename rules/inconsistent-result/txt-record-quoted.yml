# yaml-language-server: $schema=../rule.schema.json
id: txt-record-quoted
signatures: [inconsistent-result, non-empty-plan]
cause: value-double-quoted
priority: 715
confidence: medium
owner: provider

when:
  - detail: quotes-added
    resource_type:
      matches: dns|_(records?|record_?set|rrset|txt)(_|$)
  - detail: quotes-added
    attribute:
      matches: (^|[._])(txt|rr?data)
  - detail: quotes-added
    expected_text:
      matches: ^v=(spf1|DKIM1|DMARC1)
  - detail: quotes-added
    prose:
      matches: \b(TXT|SPF|DKIM|DMARC)\b|(?i:txt record)
possible_when:
  - {detail: quotes-added}

headline: the DNS service puts quotes around {attribute}
explanation: The values differ {difference}. DNS services write the text of a TXT record that way.
workaround:
  - text: If this is a TXT record, write the value with those quotes. The record then holds the same text.
    verified: {tool: Terraform 1.15.5, scenarios: [txt_record_quoted]}

fix_kinds: [normalize-response, send-in-request]
fixes:
  - text: For a TXT record, keep the configured form of {attribute} when the response differs only by its outer quotes.
links:
  - title: Semantic equality
    url: https://developer.hashicorp.com/terraform/plugin/framework/handling-data/types/custom#semantic-equality

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_dns_record.main, provider "example" produced an unexpected new value:
      .content: was cty.StringVal("a"), but now cty.StringVal("\"a\"").
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .note: was cty.StringVal("a"), but now cty.StringVal("\"a\"").
