"""Files to Documents: readers, mention finding, identity and remote sources."""
