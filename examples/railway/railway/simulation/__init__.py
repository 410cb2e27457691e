"""Simulated travellers, who write the training stories and measure the manager."""
