"""The pictures of the suits."""
