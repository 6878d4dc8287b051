"""Builds the model of a resource. What differs between the framework and SDKv2 is in one adapter for each."""
