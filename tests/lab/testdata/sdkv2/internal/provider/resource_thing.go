package provider

import (
	"context"
	"errors"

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
				Type:        schema.TypeString,
				Optional:    true,
				Description: "The pricing tier.",
			},
			"region": {
				Type:     schema.TypeString,
				Required: true,
			},
			"script": {
				Type:     schema.TypeString,
				Required: true,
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
	if errors.Is(err, client.ErrNotFound) {
		d.SetId("")
		return nil
	}
	if err != nil {
		return diag.FromErr(err)
	}

	d.Set("name", thing.Name)
	d.Set("tier", thing.Tier)
	d.Set("region", thing.Region)
	d.Set("script", thing.Script)
	d.Set("endpoint", *thing.Endpoint)
	if thing.Settings != nil {
		d.Set("settings", []interface{}{map[string]interface{}{"mode": thing.Settings.Mode}})
	}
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
	request := &client.Thing{
		Name:     d.Get("name").(string),
		Region:   d.Get("region").(string),
		Script:   d.Get("script").(string),
		Settings: expandSettings(d.Get("settings").([]interface{})),
	}
	if tier, ok := d.GetOk("tier"); ok {
		request.Tier = new(tier.(string))
	}
	return request
}

func expandSettings(blocks []interface{}) *client.Settings {
	if len(blocks) == 0 {
		return nil
	}
	block := blocks[0].(map[string]interface{})
	return &client.Settings{Mode: block["mode"].(string)}
}
