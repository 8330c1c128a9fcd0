"""The plain values that the layers hand each other."""
