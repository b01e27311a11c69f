"""Training and evaluating models on labelled papers."""
