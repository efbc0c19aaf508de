"""Pictures drawn by code: marks, faces and icons."""
