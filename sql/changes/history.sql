-- Every row of the previous file's runs, changes and decisions.
-- Identifiers are carried by these; decisions made later are fetched when the build is published.
INSERT INTO runs BY NAME FROM previous.runs;
INSERT INTO change_log BY NAME FROM previous.change_log;
INSERT INTO decision_log BY NAME FROM previous.decision_log;
