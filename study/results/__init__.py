"""What a study's folder holds, as one table and as a report."""
