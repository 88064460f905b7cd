"""What every part leans on, and no lesson teaches: input checks, memory, progress, threads."""
