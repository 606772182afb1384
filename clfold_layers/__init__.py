"""Finds the layers of an ONNX or a TFLite model that clfold can run."""
