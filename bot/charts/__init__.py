"""Results to PNG. Drawing imports matplotlib, so it happens in workers only."""
