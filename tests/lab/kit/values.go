package kit

import (
	"context"
	"encoding/json"
	"math/big"

	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/tfsdk"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// FlattenAll sets every attribute from the response; an absent field becomes null.
func FlattenAll(_ context.Context, remote Object, state *tfsdk.State) diag.Diagnostics {
	data, err := json.Marshal(remote)
	if err == nil {
		lenient := tfprotov6.UnmarshalOpts{ValueFromJSONOpts: tftypes.ValueFromJSONOpts{IgnoreUndefinedAttributes: true}}
		state.Raw, err = tfprotov6.RawState{JSON: data}.UnmarshalWithOpts(state.Raw.Type(), lenient)
	}
	return fromErr(err)
}

// WithModel makes a Flattener of a function that fills in a model, as providers are usually written.
func WithModel[Model any](flatten func(ctx context.Context, remote Object, data *Model) diag.Diagnostics) Flattener {
	return func(ctx context.Context, remote Object, state *tfsdk.State) diag.Diagnostics {
		var data Model
		if diags := state.Get(ctx, &data); diags.HasError() {
			return diags
		}
		diags := flatten(ctx, remote, &data)
		return append(diags, state.Set(ctx, &data)...)
	}
}

// resolveUnknowns keeps the planned values, and takes only the unknown ones from the stored object.
func resolveUnknowns(ctx context.Context, stored Object, state *tfsdk.State) diag.Diagnostics {
	merged := ToObject(state.Raw)
	for name, planned := range fields(state.Raw) {
		if !planned.IsKnown() {
			merged[name] = stored[name]
		}
	}
	return FlattenAll(ctx, merged, state)
}

// ToObject leaves out what is null or unknown, as a client with omitempty pointers does.
func ToObject(value tftypes.Value) Object {
	object := Object{}
	for name, field := range fields(value) {
		if field.IsKnown() && !field.IsNull() {
			object[name] = toJSON(field)
		}
	}
	return object
}

func toJSON(value tftypes.Value) any {
	switch value.Type().(type) {
	case tftypes.Object, tftypes.Map:
		return map[string]any(ToObject(value))
	case tftypes.List, tftypes.Set, tftypes.Tuple:
		elements := []any{}
		for _, element := range as[[]tftypes.Value](value) {
			elements = append(elements, toJSON(element))
		}
		return elements
	}
	switch {
	case value.Type().Is(tftypes.Bool):
		return as[bool](value)
	case value.Type().Is(tftypes.Number):
		number := as[big.Float](value)
		float, _ := number.Float64()
		return float
	}
	return as[string](value)
}

func fields(value tftypes.Value) map[string]tftypes.Value {
	return as[map[string]tftypes.Value](value)
}

func as[T any](value tftypes.Value) (result T) {
	if err := value.As(&result); err != nil {
		panic(err)
	}
	return result
}
