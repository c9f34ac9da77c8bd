"""What the books say: numbers in, checks out."""
