"""What several clustering methods have in common."""
