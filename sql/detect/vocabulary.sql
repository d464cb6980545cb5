-- Macros that say what kind of word a word is.
-- Statistics cannot tell a rare function from a rare way of saying nothing, so these few lists are fixed.

-- Spaces, punctuation and signs. Unicode's own classes take milliseconds to compile, at every use.
CREATE MACRO work.separators() AS '\x00-/:-@\[-`{-\x{BF}\x{D7}\x{2000}-\x{206F}\x{2190}-\x{2BFF}';
CREATE MACRO work.squeezed(text) AS regexp_replace(lower(text), '[' || separators() || ']+', '', 'g');
CREATE MACRO work.tokens(text) AS regexp_extract_all(text, '[^' || separators() || ']+');

-- How a protein was noticed, rather than what it does.
CREATE MACRO work.is_phenotype_word(word) AS list_contains([
    'stress', 'vegetative', 'antigen', 'antigenic', 'allergen', 'immunogenic', 'immunoreactive', 'immunodominant',
    'induced', 'inducible', 'regulated', 'upregulated', 'downregulated', 'responsive', 'repressed', 'overexpressed',
    'starvation', 'spot'
], word);

CREATE MACRO work.is_empty_word(word) AS clan_is_blank(word) OR is_phenotype_word(word) OR list_contains([
    'probable', 'putative', 'possible', 'predicted', 'the', 'to', 'for', 'from', 'or', 'similar', 'involved', 'like',
    'related', 'associated', 'homolog', 'homologue', 'family', 'superfamily', 'domain', 'containing', 'terminal',
    'type', 'orf', 'kda', 'kd', 'intergenic', 'region', 'operon', 'cluster', 'locus', 'novel', 'unassigned',
    'unannotated', 'unplaced', 'genomic', 'genome', 'scaffold', 'contig', 'whole', 'shotgun', 'sequence', 'chromosome',
    'cdna', 'clone', 'general', 'major', 'minor', 'specific', 'early', 'late', 'membrane', 'transmembrane', 'integral',
    'inner', 'outer', 'surface', 'secreted', 'exported', 'periplasmic', 'cytoplasmic', 'cytosolic', 'extracellular',
    'mitochondrial', 'nuclear', 'lipoprotein', 'glycoprotein', 'polypeptide', 'peptide', 'precursor', 'subunit',
    'chain', 'component', 'enzyme'
], word);

-- Whole classes of unrelated proteins go by these words alone.
CREATE MACRO work.is_broad_word(word) AS list_contains([
    'oxidoreductase', 'dehydrogenase', 'reductase', 'oxidase', 'oxygenase', 'monooxygenase', 'dioxygenase',
    'hydroxylase', 'transferase', 'methyltransferase', 'methylase', 'acetyltransferase', 'acyltransferase',
    'aminotransferase', 'transaminase', 'glycosyltransferase', 'glycosyl', 'glycoside', 'phosphotransferase',
    'nucleotidyltransferase', 'kinase', 'hydrolase', 'esterase', 'thioesterase', 'lipase', 'phosphatase',
    'phosphodiesterase', 'protease', 'proteinase', 'peptidase', 'aminopeptidase', 'carboxypeptidase', 'endopeptidase',
    'metalloprotease', 'amidase', 'amidohydrolase', 'deaminase', 'deacetylase', 'nuclease', 'endonuclease',
    'exonuclease', 'ribonuclease', 'helicase', 'atpase', 'gtpase', 'lyase', 'aldolase', 'decarboxylase', 'dehydratase',
    'hydratase', 'isomerase', 'epimerase', 'mutase', 'racemase', 'ligase', 'synthase', 'synthetase', 'cyclase',
    'transporter', 'transport', 'permease', 'abc', 'mfs', 'efflux', 'export', 'import', 'system', 'binding',
    'dependent', 'zinc', 'metal', 'iron', 'sulfur', 'sugar', 'regulator', 'regulatory', 'transcriptional',
    'transcription', 'factor', 'receptor', 'inhibitor', 'resistance', 'biosynthesis', 'flavoprotein', 'repeat',
    'finger', 'fold', 'class', 'group', 'alpha', 'beta', 'short', 'long', 'small', 'large', 'acidic', 'basic', 'toxin',
    'neurotoxin', 'venom', 'bifunctional', 'multifunctional', 'catalytic'
], word);

-- A few residues choose between these, so overall similarity says little about which one an enzyme uses.
CREATE MACRO work.without_cofactors(words) AS list_sort([word FOR word IN words IF NOT list_contains([
    'nad', 'nadh', 'nadp', 'nadph', 'p', 'h', 'atp', 'adp', 'gtp', 'gdp', 'fad', 'fmn', 'ferredoxin', 'flavodoxin',
    'dependent', 'forming'
], word)]);

-- What a protein acts on. Two names with one topic are often the same function in other words.
CREATE MACRO work.is_topic_word(word) AS length(word) >= 4 AND NOT regexp_full_match(word,
    '.*ase|acid|acyl|amino|methyl|hydroxy|deoxy|(di|tri|bis)?phosphate|trna|rrna');

-- How much a word says. A serial is a number, mass, spot on a gel, locus tag or catalogued domain of unknown function.
-- A label is short, like II; a symbol is a gene's, like RecA or RTA1.
CREATE TYPE work.word_grade AS ENUM ('empty', 'serial', 'label', 'symbol', 'broad', 'specific');
CREATE MACRO work.grade_of(token) AS CASE
    WHEN is_empty_word(lower(token)) THEN 'empty'
    WHEN regexp_full_match(token, '(?i).|\d+[a-z]{0,3}|(p|gp|orf)\d+[a-z]?|.*\d{3}.*') THEN 'serial'
    WHEN length(token) = 2 THEN 'label'
    WHEN regexp_full_match(token, '.*\d.*|[A-Za-z][a-z]{2}[A-Z]{1,2}') THEN 'symbol'
    WHEN is_broad_word(lower(token)) THEN 'broad'
    ELSE 'specific' END::word_grade;
