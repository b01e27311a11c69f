"""The use cases, and the command line and HTTP service over them."""
