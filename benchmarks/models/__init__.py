"""Whole networks, raced against ONNX Runtime and PyTorch. race.py and payload.py are the commands."""
