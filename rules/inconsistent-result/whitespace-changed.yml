# yaml-language-server: $schema=../rule.schema.json
id: whitespace-changed
signatures: [inconsistent-result]
cause: whitespace-normalized
priority: 690
confidence: medium
owner: provider
in_force: true

when:
  difference: whitespace
high_when:
  proven: true

headline: '{attribute} comes back with other whitespace'
explanation:
  - when:
      detail: trimmed
    text: The values differ {difference}. Heredocs and most files end in a newline.
  - The planned and returned values differ {difference}.
workaround:
  - when:
      detail: trimmed
    text: Wrap the value in `trimspace()`, or write it as a quoted string.
    verified: {tool: Terraform 1.15.5, scenarios: [whitespace_trimmed]}
  - when:
      detail: padded
    text: Add the same whitespace to your value; usually it is a final newline.
    verified: {tool: Terraform 1.15.5, scenarios: [whitespace_padded]}
  - when:
      detail: line-ends
    text: Convert the line endings to those returned, for example with `replace(value, "\r\n", "\n")`.
    verified: {tool: Terraform 1.15.5, scenarios: [whitespace_line_ends]}
  - text: Space the value exactly as the API does. Copy it from the service, since Terraform rewraps its errors.
workaround_in_use_when:
  detail: trimmed
  functions: trimspace

fix_kinds:
  - when: {sdk: sdkv2}
    kinds: [diff-suppress, normalize-response]
  - kinds: [keep-prior-value, custom-type, normalize-response, reject-input]
fixes:
  - sdk: sdkv2
    text: >-
      Keep the configured value of {attribute} in state when the response differs only in this whitespace. A
      `DiffSuppressFunc` is not enough: it does not act on the result of an apply.
    code:
      string: |
        tidy := func(s string) string { return strings.TrimSpace(strings.ReplaceAll(s, "\r\n", "\n")) }
        if tidy(d.Get("{go_key}").(string)) != tidy(response.{go_field}) {
        	return d.Set("{go_key}", response.{go_field})
        }
    verified: {tool: Terraform 1.15.5, scenarios: [whitespace_trimmed]}
  - sdk: framework
    when:
      has_custom_type: {none_of: [true]}
    text: >-
      Give {attribute} a custom type whose semantic equality ignores this whitespace. Do not rewrite it in a
      plan modifier: a configured value must be planned as written.
    code:
      string: |
        func (v Trimmed) StringSemanticEquals(ctx context.Context, other basetypes.StringValuable) (bool, diag.Diagnostics) {
        	tidy := func(s string) string { return strings.TrimSpace(strings.ReplaceAll(s, "\r\n", "\n")) }
        	text, diags := other.ToStringValue(ctx)
        	return tidy(v.ValueString()) == tidy(text.ValueString()), diags
        }
    verified: {tool: Terraform 1.15.5, scenarios: [whitespace_trimmed]}
  - when:
      has_custom_type: true
    text: >-
      The custom type of {attribute} does not forgive this difference.
      Extend it, if the API means the same by both.
links:
  - title: PostHog/terraform-provider-posthog#103
    url: https://github.com/PostHog/terraform-provider-posthog/pull/103
  - title: Semantic equality
    url: https://developer.hashicorp.com/terraform/plugin/framework/handling-data/types/custom#semantic-equality

examples:
  match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .script: was cty.StringVal("run\n"), but now cty.StringVal("run").
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .script: was cty.StringVal("a\r\nb"), but now cty.StringVal("a\nb").
  no_match:
    - |
      Error: Provider produced inconsistent result after apply
      When applying changes to example_thing.main, provider "example" produced an unexpected new value:
      .script: was cty.StringVal("run\n"), but now cty.StringVal("stop").
