"""Documents to importance: features, models, training and evaluation."""
