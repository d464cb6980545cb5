-- A macro that gives one key to the names of one function.
-- Such names pool their votes, and a suggested name counts as right if it has the true name's key.
CREATE OR REPLACE TEMP MACRO function_key(name) AS
    lower(regexp_replace(plain_name(name), '(ase\)?) [A-Z][a-z]{2}[A-Z]\d?$', '\1'))
