"""SYSTERS (Krause, Stoye and Vingron 2005): the single linkage tree, superfamilies and families."""
