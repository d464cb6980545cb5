import duckdb
import pyarrow as pa

from protclust.steps import sql


def evalues(bitscores, first_lengths, second_lengths, residues):
    """The macro `evalue_of`, in a database of so many residues."""
    with duckdb.connect() as connection:
        connection.execute("CREATE TABLE search_state AS SELECT ? AS residues", [int(residues)])
        connection.execute(sql("public/evalue"))
        connection.register("pairs", pa.table({"bits": bitscores, "a": first_lengths, "b": second_lengths}))
        return connection.sql("SELECT evalue_of(bits, a, b) AS evalue FROM pairs").fetchnumpy()["evalue"]
