"""What learning management systems hand out, and what they want back."""
