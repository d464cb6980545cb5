"""Gets entries and whole releases from UniProt and ENZYME. No other package uses the network."""
