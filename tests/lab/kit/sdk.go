package kit

import (
	"context"
	"errors"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

// SDKResource is lab_thing on terraform-plugin-sdk/v2. It sends and stores every attribute under its own name.
type SDKResource struct {
	*schema.Resource
	// Flatten copies a response to the state. FlattenAll is the default.
	Flatten func(d *schema.ResourceData, remote Object) error
	// Created runs between the create call and the first read.
	Created     func(ctx context.Context, d *schema.ResourceData) error
	dataSources map[string]*schema.Resource
	api         *API
}

func newSDKResource(api *API) *SDKResource {
	r := &SDKResource{api: api, dataSources: map[string]*schema.Resource{}}
	r.AddDataSource("lab_lookup", "name", func(name string) (string, error) {
		remote, err := api.Get(name)
		return remote.String("id"), err
	})
	r.Flatten = r.FlattenAll
	r.Resource = &schema.Resource{
		Schema:        map[string]*schema.Schema{"name": {Type: schema.TypeString, Required: true, ForceNew: true}},
		Importer:      &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
		CreateContext: r.create,
		ReadContext:   r.read,
		UpdateContext: r.update,
		DeleteContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			return diag.FromErr(api.Delete(d.Id()))
		},
	}
	return r
}

// AddDataSource adds a data source that finds its id from one argument.
func (r *SDKResource) AddDataSource(name, argument string, find func(string) (string, error)) {
	r.dataSources[name] = &schema.Resource{
		Schema: map[string]*schema.Schema{argument: {Type: schema.TypeString, Required: true}},
		ReadContext: func(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
			id, err := find(d.Get(argument).(string))
			d.SetId(id)
			return diag.FromErr(err)
		},
	}
}

// Provider serves the resource and the data sources.
func (r *SDKResource) Provider() *schema.Provider {
	if len(r.Schema) == 1 {
		r.UpdateContext = nil // SDKv2 refuses an Update when nothing can be updated
	}
	return &schema.Provider{ResourcesMap: map[string]*schema.Resource{"lab_thing": r.Resource}, DataSourcesMap: r.dataSources}
}

// FlattenAll sets every attribute from the response.
func (r *SDKResource) FlattenAll(d *schema.ResourceData, remote Object) (err error) {
	for name := range r.Schema {
		err = errors.Join(err, d.Set(name, remote[name]))
	}
	return err
}

func (r *SDKResource) create(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if err := r.api.Create(r.request(d)); err != nil {
		return diag.FromErr(err)
	}
	d.SetId(d.Get("name").(string))
	if r.Created != nil {
		if err := r.Created(ctx, d); err != nil {
			return diag.FromErr(err)
		}
	}
	return r.read(ctx, d, meta)
}

func (r *SDKResource) update(ctx context.Context, d *schema.ResourceData, meta any) diag.Diagnostics {
	if err := r.api.Update(r.request(d)); err != nil {
		return diag.FromErr(err)
	}
	return r.read(ctx, d, meta)
}

func (r *SDKResource) read(_ context.Context, d *schema.ResourceData, _ any) diag.Diagnostics {
	remote, err := r.api.Get(d.Id())
	if errors.Is(err, ErrNotFound) {
		d.SetId("")
		return nil
	}
	if err == nil {
		err = r.Flatten(d, remote)
	}
	return diag.FromErr(err)
}

func (r *SDKResource) request(d *schema.ResourceData) Object {
	request := Object{}
	for name := range r.Schema {
		value, isSet := d.GetOk(name)
		if set, ok := value.(*schema.Set); ok {
			value = set.List()
		}
		if isSet {
			request[name] = value
		}
	}
	return request
}
