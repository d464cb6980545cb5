-- One row per sequence to search.
-- They come in any order, so that they can be streamed.
SELECT seq_id, length, sequence FROM sequences JOIN redundancy USING (seq_id) WHERE reason = 'representative';
