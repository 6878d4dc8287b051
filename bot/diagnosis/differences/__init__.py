"""How the values in an error or a plan differ, in terms that repeat none of them."""
