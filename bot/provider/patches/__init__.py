"""Edits that end an error, offered only where the model of the resource shows that they are safe."""
