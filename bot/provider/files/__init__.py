"""The files of one commit of a provider, wherever they come from."""
