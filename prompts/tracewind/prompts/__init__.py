"""What the Claude engine says to the model."""
