"""The services that papers can be fetched from."""
