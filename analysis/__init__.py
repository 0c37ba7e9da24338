"""What follows from tagged turns: mentions and scores. No Kafka."""
