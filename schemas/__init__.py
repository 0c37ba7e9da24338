"""Messages, the tag grammar and its repair. No I/O."""
