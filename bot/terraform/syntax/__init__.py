"""The notations that several readers share: addresses, paths, literals and search patterns."""
