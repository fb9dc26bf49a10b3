worker: python -m bot run
