-- Macros that say what kind of word a word is.
-- Statistics cannot tell a rare function from a rare way of saying nothing, so these few lists are fixed.
CREATE OR REPLACE TEMP MACRO squeezed(text) AS regexp_replace(lower(text), '[^\pL\pN]+', '', 'g');
CREATE OR REPLACE TEMP MACRO tokens(text) AS regexp_extract_all(text, '[\pL\pN]+');

-- How a protein was noticed, rather than what it does.
CREATE OR REPLACE TEMP MACRO is_phenotype_word(word) AS word IN (
    'stress', 'vegetative', 'antigen', 'antigenic', 'allergen', 'immunogenic', 'immunoreactive', 'immunodominant', 'induced',
    'inducible', 'regulated', 'upregulated', 'downregulated', 'responsive', 'repressed', 'overexpressed', 'starvation', 'spot'
);

CREATE OR REPLACE TEMP MACRO is_empty_word(word) AS clan_is_blank(word) OR is_phenotype_word(word) OR word IN (
    'probable', 'putative', 'possible', 'predicted', 'the', 'to', 'for', 'from', 'or', 'similar', 'involved', 'like', 'related',
    'associated', 'homolog', 'homologue', 'family', 'superfamily', 'domain', 'containing', 'terminal', 'type', 'orf', 'kda', 'kd',
    'intergenic', 'region', 'operon', 'cluster', 'locus', 'novel', 'unassigned', 'unannotated', 'unplaced', 'genomic', 'genome',
    'scaffold', 'contig', 'whole', 'shotgun', 'sequence', 'chromosome', 'cdna', 'clone', 'general', 'major', 'minor', 'specific',
    'early', 'late', 'membrane', 'transmembrane', 'integral', 'inner', 'outer', 'surface', 'secreted', 'exported', 'periplasmic',
    'cytoplasmic', 'cytosolic', 'extracellular', 'mitochondrial', 'nuclear', 'lipoprotein', 'glycoprotein', 'polypeptide', 'peptide',
    'precursor', 'subunit', 'chain', 'component', 'enzyme'
);

-- Whole classes of unrelated proteins go by these words alone.
CREATE OR REPLACE TEMP MACRO is_broad_word(word) AS word IN (
    'oxidoreductase', 'dehydrogenase', 'reductase', 'oxidase', 'oxygenase', 'monooxygenase', 'dioxygenase', 'hydroxylase',
    'transferase', 'methyltransferase', 'methylase', 'acetyltransferase', 'acyltransferase', 'aminotransferase', 'transaminase',
    'glycosyltransferase', 'glycosyl', 'glycoside', 'phosphotransferase', 'nucleotidyltransferase', 'kinase', 'hydrolase',
    'esterase', 'thioesterase', 'lipase', 'phosphatase', 'phosphodiesterase', 'protease', 'proteinase', 'peptidase', 'aminopeptidase',
    'carboxypeptidase', 'endopeptidase', 'metalloprotease', 'amidase', 'amidohydrolase', 'deaminase', 'deacetylase', 'nuclease',
    'endonuclease', 'exonuclease', 'ribonuclease', 'helicase', 'atpase', 'gtpase', 'lyase', 'aldolase', 'decarboxylase',
    'dehydratase', 'hydratase', 'isomerase', 'epimerase', 'mutase', 'racemase', 'ligase', 'synthase', 'synthetase', 'cyclase',
    'transporter', 'transport', 'permease', 'abc', 'mfs', 'efflux', 'export', 'import', 'system', 'binding', 'dependent',
    'zinc', 'metal', 'iron', 'sulfur', 'sugar', 'regulator', 'regulatory',
    'transcriptional', 'transcription', 'factor', 'receptor', 'inhibitor', 'resistance', 'biosynthesis', 'flavoprotein', 'repeat',
    'finger', 'fold', 'class', 'group', 'alpha', 'beta', 'short', 'long', 'small', 'large', 'acidic', 'basic', 'toxin',
    'neurotoxin', 'venom', 'bifunctional', 'multifunctional', 'catalytic'
);

-- Numbers, masses, spots on a gel, locus tags and catalogued domains of unknown function.
CREATE OR REPLACE TEMP MACRO is_serial(token) AS regexp_full_match(token, '(?i).|\d+[a-z]{0,3}|(p|gp|orf)\d+[a-z]?|.*\d{3}.*');

-- Gene symbols and other labels: RecA, RTA1, L21, II.
CREATE OR REPLACE TEMP MACRO is_symbol(token) AS length(token) <= 2 OR regexp_full_match(token, '.*\d.*|[A-Za-z][a-z]{2}[A-Z]{1,2}');
