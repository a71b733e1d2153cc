"""Teach a vision model to write sections: the pairs, the reward and the recipe. TRL does the training."""
