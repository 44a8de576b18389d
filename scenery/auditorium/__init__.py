"""The lecture hall. Importing this builds nothing."""
