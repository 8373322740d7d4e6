"""Building blocks that know nothing of regression."""
