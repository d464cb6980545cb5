"""The largest inputs that are read. Each is well above anything in UniProt; docs/inputs.md lists them."""

MAX_RESIDUES = 100_000  # the longest known protein has 45,212
MAX_RECORD = 32_000_000  # characters in one line or one entry
MAX_DESCRIPTION = 100_000  # characters
MAX_NESTING = 50  # levels of XML elements or JSON values
MAX_WORKBOOK = 1_000_000_000  # bytes in an XLSX file once unpacked
