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
	d.Set("color", thing.Color)
	d.Set("region", thing.Region)
	d.Set("script", thing.Script)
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
	return request
}
