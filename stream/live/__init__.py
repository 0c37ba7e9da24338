"""Live captions: the feeds' protocols, and their assembly into turns."""
