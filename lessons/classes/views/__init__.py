"""The pages under `classes/`."""
