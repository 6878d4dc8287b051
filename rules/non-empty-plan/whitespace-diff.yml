# yaml-language-server: $schema=../rule.schema.json
id: whitespace-diff
signatures: [non-empty-plan, import-mismatch]
cause: whitespace-normalized
priority: 690
confidence: medium
owner: provider

when:
  difference: whitespace
high_when:
  proven: true

headline: '{attribute} comes back with other whitespace'
explanation: The stored and configured values differ {difference}. Applying again will not remove this diff.
workaround:
  - when:
      detail: trimmed
      signature: non-empty-plan
    text: Wrap the value in `trimspace()`, or write it as a quoted string.
  - when:
      detail: padded
      signature: non-empty-plan
    text: Add the same whitespace to your value; usually it is a final newline.
  - when:
      detail: line-ends
      signature: non-empty-plan
    text: Convert the line endings to those stored, for example with `replace(value, "\r\n", "\n")`.
  - when:
      signature: non-empty-plan
    text: >-
      Match the stored value exactly; after `terraform apply -refresh-only`, `terraform show -json` prints it.
      Look at the final newline first.
    verified: {tool: Terraform 1.15.5, scenarios: [whitespace_line_ends, whitespace_padded, whitespace_trimmed]}
workaround_in_use_when:
  detail: trimmed
  functions: trimspace

fix_kinds:
  - when: {sdk: framework}
    kinds: [keep-prior-value, custom-type]
  - kinds: [diff-suppress, normalize-response, keep-prior-value]
fixes:
  - sdk: sdkv2
    kind: diff-suppress
    when:
      suppresses_diff: {none_of: [true]}
      signature: non-empty-plan
    text: >-
      Add a `DiffSuppressFunc` to {attribute} that ignores this whitespace, with `DiffSuppressOnRefresh`. Not
      for scripts, where whitespace can matter.
    code:
      string: |
        DiffSuppressOnRefresh: true,
        DiffSuppressFunc: func(_, old, new string, _ *schema.ResourceData) bool {
        	tidy := func(s string) string { return strings.TrimSpace(strings.ReplaceAll(s, "\r\n", "\n")) }
        	return old != "" && new != "" && tidy(old) == tidy(new)
        },
    verified: {tool: Terraform 1.15.5, scenarios: [whitespace_trimmed]}
  - sdk: framework
    when:
      has_custom_type: {none_of: [true]}
      signature: non-empty-plan
    text: >-
      Give {attribute} a custom type whose semantic equality ignores this whitespace. Do not rewrite it in a
      plan modifier.
    code:
      string: |
        func (v Trimmed) StringSemanticEquals(ctx context.Context, other basetypes.StringValuable) (bool, diag.Diagnostics) {
        	tidy := func(s string) string { return strings.TrimSpace(strings.ReplaceAll(s, "\r\n", "\n")) }
        	text, diags := other.ToStringValue(ctx)
        	return tidy(v.ValueString()) == tidy(text.ValueString()), diags
        }
    verified: {tool: Terraform 1.15.5, scenarios: [whitespace_trimmed]}
  - when:
      signature: import-mismatch
    text: >-
      In the test's configuration, write {attribute} as the import reads it. `ImportStateVerify` compares
      exactly, even where the provider forgives the difference.
  - when:
      signature: non-empty-plan
      suppresses_diff: true
    text: >-
      The `DiffSuppressFunc` of {attribute} does not forgive this difference.
      Extend it, if the API means the same by both.
  - when:
      signature: non-empty-plan
      has_custom_type: true
    text: >-
      The custom type of {attribute} does not forgive this difference.
      Extend it, if the API means the same by both.
links:
  - title: PostHog/terraform-provider-posthog#103
    url: https://github.com/PostHog/terraform-provider-posthog/pull/103
  - title: SDKv2 schema behaviors
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/schemas/schema-behaviors
  - title: Semantic equality
    url: https://developer.hashicorp.com/terraform/plugin/framework/handling-data/types/custom#semantic-equality

examples:
  match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ script = "run" -> "run\n"
          }
  no_match:
    - |
      Every plan shows this again, straight after an apply:

        # example_thing.main will be updated in-place
        ~ resource "example_thing" "main" {
            ~ script = "run" -> "stop"
          }
