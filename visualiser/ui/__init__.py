"""Drawing and input that know nothing of searches."""
