"""The largest inputs that are read. Each is well above anything in UniProt; docs/inputs.md lists them."""

MAX_RESIDUES = 100_000  # the longest known protein has about 45,000
MAX_RECORD = 16_000_000  # characters in one line or one entry
MAX_DESCRIPTION = 100_000  # characters in a description, or in a table's headings
MAX_NESTING = 100  # levels of XML elements
MAX_TAGS = 500_000  # in one XML entry
MAX_WORKBOOK = 2_000_000_000  # bytes in an XLSX file once unpacked
