"""What LambdaMART is told about a candidate."""
