"""Tells SQL that only reads from SQL that could write.

A read-only connection protects the tables, but would still let COPY, ATTACH or a log setting write over the file.
"""

import re

import duckdb
from duckdb import StatementType

from protclust.errors import ProtclustError

_READING = (StatementType.SELECT, StatementType.CALL)
_READING_STARTS = re.compile(
    r"set variable|reset variable|create (or replace )?temp(orary)? (table|view|macro|function)"
    r"|pragma (table_info|show|show_tables|show_tables_expanded|database_list|database_size|storage_info|version)\b"
)
_QUERY_STARTS = ("select", "from", "with", "pivot", "(")
# What a SELECT can hide: a COPY in its WITH clause, a function that writes, or one that runs SQL given as text.
_HIDDEN_WRITE = re.compile(
    r"\( (copy) .* to "
    r"|\b(enable_logging|enable_profiling|\w*checkpoint|query|json_execute_\w+|\w+_external_resource) \("
)


class WouldWrite(ProtclustError):
    """The SQL could change the database or write a file, and the user has not asked for that."""


def check_reads_only(connection: duckdb.DuckDBPyConnection, text: str) -> None:
    for statement in connection.extract_statements(text):
        tokens = _tokens(statement.query)
        words = " ".join(word for _, word in tokens)
        if hidden := _HIDDEN_WRITE.search(words):
            culprit = hidden[1] or hidden[2]
        elif statement.type == StatementType.EXPLAIN:  # EXPLAIN ANALYZE runs its statement
            check_reads_only(connection, _explained(tokens, statement.query))
            continue
        elif (
            statement.type in _READING
            or _READING_STARTS.match(words)
            or (statement.type == StatementType.MULTI and words.startswith(_QUERY_STARTS))
        ):
            continue
        else:
            culprit = tokens[0][1]
        raise WouldWrite(f"{culprit.upper()} could change the database or write a file, so nothing was run.")


def _tokens(query: str) -> list[tuple[int, str]]:
    """Where each token starts, in bytes, and its first word in lower case. Comments are left out."""
    data = query.encode()
    word = re.compile(rb'"?(\w+)|(\S)')
    matches = ((start, word.match(data, start)) for start, kind in duckdb.tokenize(query) if kind.name != "comment")
    return [(start, (match[1] or match[2]).decode(errors="replace").lower()) for start, match in matches if match]


def _explained(tokens: list[tuple[int, str]], query: str) -> str:
    """The statement after EXPLAIN and its options."""
    words = [word for _, word in tokens]
    index = 2 if words[1] in ("analyze", "analyse") else 1
    if words[index] == "(" and words[index + 1] in ("analyze", "analyse", "format"):
        index = words.index(")") + 1
    return query.encode()[tokens[index][0] :].decode()
