"""Trains both debate engines, with LoRA on transformers and peft."""
