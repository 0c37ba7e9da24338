"""A desk's work, laid over the model's result: corrections, the queue, and the official transcript. No I/O."""
