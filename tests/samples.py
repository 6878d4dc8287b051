"""Reports written for the tests, in Terraform's wording."""

_PROVIDER = 'provider[\\"registry.terraform.io/example/example\\"]'


def result_error(
    reason='.tier: was cty.StringVal("Premium"), but now cty.StringVal("premium")', address="example_cache.main"
):
    return (
        "```\nError: Provider produced inconsistent result after apply\n\n"
        f'When applying changes to {address}, provider "{_PROVIDER}" produced an unexpected new value: {reason}.\n\n'
        "This is a bug in the provider, which should be reported in the provider's own issue tracker.\n```\n"
    )


def final_plan_error(reason='.tags_all: new element "Built" has appeared', address="example_queue.jobs"):
    return (
        "```\nError: Provider produced inconsistent final plan\n\n"
        f"When expanding the plan for {address} to include new values learned so far during apply, "
        f'provider "registry.terraform.io/example/example" produced an invalid new value for {reason}.\n```\n'
    )


def panic(function="resourceCacheRead", line=88, version="v2.10.1"):
    return f"""```
panic: runtime error: invalid memory address or nil pointer dereference
[signal SIGSEGV: segmentation violation code=0x1 addr=0x0 pc=0x10a4b2c]

goroutine 51 [running]:
github.com/example/terraform-provider-example/example.{function}(0xc000123400, {{0x1234, 0xc0004}})
\tgithub.com/example/terraform-provider-example/example/resource_cache.go:{line} +0x2ac
github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema.(*Resource).read(0xc0001, {{0x1, 0xc2}})
\tgithub.com/hashicorp/terraform-plugin-sdk/v2@{version}/helper/schema/resource.go:347 +0x178

Error: The terraform-provider-example_v1.2.0 plugin crashed!
```
"""


def api_error(status, team="platform"):
    return f"""```
╷
│ Error: Error creating team {team}
│
│   with example_team.{team},
│   on main.tf line 12, in resource "example_team" "{team}":
│   12: resource "example_team" "{team}" {{
│
│ POST https://api.example.com/orgs/{team}/teams: {status} Must have
│ admin rights
╵
```
"""


OWN_RULE = """\
rules:
  - id: team-needs-admin-scope
    when: {resource_type: example_team, status: 403}
    headline: the token needs the admin scope
    workaround: Create a token with `admin:org`.
"""
CASE_CHANGE = result_error()
COUNTER = result_error(".version: was cty.NumberIntVal(3), but now cty.NumberIntVal(4)", "example_rule.main")
VANISHED = result_error("Root object was present, but now absent")
HEADLINE_ONLY = "```\nError: Provider produced inconsistent result after apply\n```\n"
PERPETUAL_DIFF = """This diff is back after every apply:

```
  # example_zone.main will be updated in-place
  ~ resource "example_zone" "main" {
        id     = "z-1"
      ~ origin = "internal.test." -> "internal.test"
    }

Plan: 0 to add, 1 to change, 0 to destroy.
```
"""
WITHOUT_A_CAUSE = (
    "```\nError: Provider produced invalid plan\n\n"
    'Provider "example" planned a non-null destroy value for example_cache.main.\n```\n'
)
ITS_CONFIGURATION = (
    '```hcl\nresource "example_cache" "main" {\n  size = 1\n}\n```\n\n'  # with which nothing is left to ask
)
UNRELATED = "Please add a resource for cache snapshots."


def with_version(report, version):
    return f"```\nTerraform v1.9.5\n+ provider registry.terraform.io/example/example v{version}\n```\n\n{report}"
