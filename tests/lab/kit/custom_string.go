package kit

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/diag"
	"github.com/hashicorp/terraform-plugin-framework/types/basetypes"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

type wrappedString = struct{ basetypes.StringValue }

// CustomString is the framework type of a string wrapper V, so that a scenario need only write V's semantic equality.
type CustomString[V interface {
	~wrappedString
	basetypes.StringValuableWithSemanticEquals
}] struct{ basetypes.StringType }

func (CustomString[V]) ValueType(context.Context) attr.Value { return V{} }

func (CustomString[V]) Equal(other attr.Type) bool {
	_, same := other.(CustomString[V])
	return same
}

func (CustomString[V]) ValueFromString(_ context.Context, in basetypes.StringValue) (basetypes.StringValuable, diag.Diagnostics) {
	return V{in}, nil
}

func (t CustomString[V]) ValueFromTerraform(ctx context.Context, in tftypes.Value) (attr.Value, error) {
	plain, err := t.StringType.ValueFromTerraform(ctx, in)
	if err != nil {
		return nil, err
	}
	return V{plain.(basetypes.StringValue)}, nil
}
