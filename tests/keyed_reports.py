"""Reports whose paths hold a user's key, and a provider that declares the attribute around it as dynamic."""

from tests import samples

MARKER = "zqmark"


def respelled(path):
    return samples.result_error(f'{path}: was cty.StringVal("Gold"), but now cty.StringVal("gold")')


UNDER_A_DYNAMIC_VALUE = respelled(".config.zqmark_bank_prod")
DECLARED = respelled(".limits.mode")
# By the attribute that a comment may name.
REPORTS = {
    "config": UNDER_A_DYNAMIC_VALUE,
    "tokens": respelled(".tokens.zqmark9c1d27be84a06b5c9e1f0a7d3b2c4.role"),
    "keys": """This diff is back after every apply:

```
  # example_cache.main will be updated in-place
  ~ resource "example_cache" "main" {
      ~ keys = {
          ~ zqmark_live_51hxk2m9qpzr7t3vb8 = "A" -> "a"
        }
    }
Plan: 0 to add, 1 to change, 0 to destroy.
```""",
}
FILES = {
    "internal/provider/cache_resource.go": """package example

import "github.com/hashicorp/terraform-plugin-framework/resource/schema"

func (r *cacheResource) Metadata(_ context.Context, req resource.MetadataRequest, resp *resource.MetadataResponse) {
	resp.TypeName = req.ProviderTypeName + "_cache"
}

func (r *cacheResource) Schema(_ context.Context, _ resource.SchemaRequest, resp *resource.SchemaResponse) {
	resp.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"config": schema.DynamicAttribute{Optional: true},
			"limits": schema.SingleNestedAttribute{
				Optional: true,
				Attributes: map[string]schema.Attribute{
					"mode": schema.StringAttribute{Optional: true},
				},
			},
			"tokens": shared.Tokens(),
		},
	}
}
""",
    "docs/resources/cache.md": """# example_cache

Name a token `zqmark_bank_prod`, for example.

- `tokens` (Attributes)
  - `role` (String)
""",
}
