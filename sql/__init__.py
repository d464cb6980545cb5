"""The SQL of protclust: one folder for each stage, and one file for each step or query."""
