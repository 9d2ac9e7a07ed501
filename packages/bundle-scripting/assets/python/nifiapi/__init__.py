"""The API that Python processors for NiFi 2 are written against, on top of Headrace."""
