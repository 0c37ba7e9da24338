"""Notes on a debate's turns: links between arguments, merged entities, repeats, and what is worth checking."""
