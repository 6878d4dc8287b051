package provider

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"example.com/acme/terraform-provider-lab/internal/client"
)

func resourceThing() *schema.Resource {
	return &schema.Resource{
		CreateContext: resourceThingCreate,
		ReadContext:   resourceThingRead,
		UpdateContext: resourceThingUpdate,
		DeleteContext: resourceThingDelete,

		Schema: map[string]*schema.Schema{
			"name": {
				Type:     schema.TypeString,
				Required: true,
				ForceNew: true,
			},
			"tier": {
				Type:     schema.TypeString,
				Required: true,
			},
			"color": {
				Type:     schema.TypeString,
				Required: true,
			},
			"region": {
				Type:     schema.TypeString,
				Optional: true,
			},
			"script": {
				Type:     schema.TypeString,
				Optional: true,
			},
			"zone": {
				Type:     schema.TypeString,
				Optional: true,
			},
			"settings": {
				Type:     schema.TypeList,
				Optional: true,
				MaxItems: 1,
				Elem: &schema.Resource{
					Schema: map[string]*schema.Schema{
						"mode": {
							Type:     schema.TypeString,
							Optional: true,
						},
					},
				},
			},
			"endpoint": {
				Type:     schema.TypeString,
				Computed: true,
			},
		},
	}
}

func resourceThingCreate(ctx context.Context, d *schema.ResourceData, meta interface{}) diag.Diagnostics {
	thing, err := meta.(*client.Client).PutThing(expandThing(d))
	if err != nil {
		return diag.FromErr(err)
	}
	d.SetId(thing.ID)
	return resourceThingRead(ctx, d, meta)
}

func resourceThingRead(_ context.Context, d *schema.ResourceData, meta interface{}) diag.Diagnostics {
	thing, err := meta.(*client.Client).GetThing(d.Id())
	if err != nil && err.(*client.Error).Code == 404 {
		d.SetId("")
		return nil
	}
	if err != nil {
		return diag.FromErr(err)
	}

	d.Set("name", thing.Name)
	d.Set("tier", thing.Tier)
	d.Set("color", thing.Color)
	d.Set("region", thing.Region)
	d.Set("script", thing.Script)
	d.Set("zone", thing.Zone)
	d.Set("settings", flattenSettings(thing.Settings))
	d.Set("endpoint", *thing.Endpoint)
	return nil
}

func resourceThingUpdate(ctx context.Context, d *schema.ResourceData, meta interface{}) diag.Diagnostics {
	if _, err := meta.(*client.Client).PutThing(expandThing(d)); err != nil {
		return diag.FromErr(err)
	}
	return resourceThingRead(ctx, d, meta)
}

func resourceThingDelete(_ context.Context, d *schema.ResourceData, meta interface{}) diag.Diagnostics {
	return diag.FromErr(meta.(*client.Client).DeleteThing(d.Id()))
}

func expandThing(d *schema.ResourceData) *client.Thing {
	request := &client.Thing{Name: d.Get("name").(string), Color: d.Get("color").(string)}
	if tier := d.Get("tier").(string); tier != "" {
		request.Tier = &tier
	}
	if region := d.Get("region").(string); region != "" {
		request.Region = &region
	}
	if script := d.Get("script").(string); script != "" {
		request.Script = &script
	}
	if zone, ok := d.GetOk("zone"); ok {
		request.Zone = zone.(string)
	}
	request.Settings = expandSettings(d.Get("settings").([]interface{}))
	return request
}

func expandSettings(blocks []interface{}) *client.Settings {
	if len(blocks) == 0 {
		return nil
	}
	block := blocks[0].(map[string]interface{})
	settings := &client.Settings{}
	if mode, ok := block["mode"].(string); ok {
		settings.Mode = mode
	}
	return settings
}

func flattenSettings(settings *client.Settings) []interface{} {
	if settings == nil {
		return nil
	}
	return []interface{}{map[string]interface{}{"mode": settings.Mode}}
}
