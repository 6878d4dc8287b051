# yaml-language-server: $schema=../rule.schema.json
id: action-changed
signatures: [inconsistent-final-plan]
cause: action-changed
priority: 900
confidence: medium
owner: provider

when:
  - resource_reasons: action-changed
  - actual: unknown
    attribute: [id, arn, self_link]
  - unknown_count: {at_least: 2}
    reason: value-changed
high_when:
  resource_reasons: action-changed

headline:
  - when:
      reason: action-changed
      actual_text: {none_of: [DeleteThenCreate, CreateThenDelete]}
    text: the action planned for {resource_type} changed during the apply
  - '{resource_type} turned out to need replacing only during the apply'
explanation: >-
  With an input's final value, the provider chose another action.
workaround:
  - text: Run a new plan and read it before you apply.
    verified: {tool: Terraform 1.15.5, scenarios: [action_changed]}
avoid: 'Do not retry blindly: the next apply may destroy and recreate the object.'

fixes:
  - sdk: sdkv2
    text: In `CustomizeDiff`, call `ForceNew` also while the deciding input is unknown (`!d.NewValueKnown`).
    code: |
      if !d.NewValueKnown(key) { // key: the argument that decides on replacement
      	return true
      }
    verified: {tool: Terraform 1.15.5, scenarios: [action_changed]}
  - sdk: framework
    text: In `RequiresReplaceIf`, require replacement also while the deciding input is unknown.
    code: |
      if req.PlanValue.IsUnknown() {
      	resp.RequiresReplace = true
      }
    verified: {tool: Terraform 1.15.5, scenarios: [action_changed]}
links:
  - title: hashicorp/terraform-provider-aws#35066
    url: https://github.com/hashicorp/terraform-provider-aws/issues/35066
  - title: Customizing differences
    url: https://developer.hashicorp.com/terraform/plugin/sdkv2/resources/customizing-differences
  - title: Plan modification
    url: https://developer.hashicorp.com/terraform/plugin/framework/resources/plan-modification

examples:
  match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" changed the planned action from Update to DeleteThenCreate.

      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .id: was known, but now unknown.
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .id: was known, but now unknown.
  no_match:
    - |
      Error: Provider produced inconsistent final plan
      When expanding the plan for example_thing.main to include new values learned so far during apply,
      provider "example" produced an invalid new value for .label: was known, but now unknown.
