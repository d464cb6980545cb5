-- Macros that reduce a name to what it says of function, and an organism to its species.
-- Hedges, isozyme numbers, locus tags and strains distinguish entries, but not their functions or their votes.
CREATE OR REPLACE MACRO unhedged_name(name) AS regexp_replace(regexp_replace(name,
    '(?i)^((probable|putative|possible|potential|predicted|multispecies|low quality protein):? |isoform \S+ of )+', ''),
    '(?i)(,? \(?(precursor|putative|partial|predicted)\)?'
        || '|, ((mitochondrial|chloroplastic|chloroplast|cytoplasmic|cytosolic|peroxisomal|glyoxysomal|glycosomal'
        || '|amyloplastic|chromoplastic|apicoplast|cyanelle|plastid|organellar chromatophore)/?)+'
        || '( isozyme| isoform)?( \d+)?)+$', '');
COMMENT ON MACRO unhedged_name IS 'A name without "probable", "precursor", "mitochondrial" and the like.';

-- The number of a subunit, type or protein is part of the name. Any other last number tells isozymes apart.
CREATE OR REPLACE MACRO plain_name(name) AS regexp_replace(unhedged_name(name),
    '((?i:subunit|chain|component|protein|polypeptide|factor|type|class|complex|member|enzyme) \d{1,2})( \d{1,2})?$'
        || '|,? (?i:isozyme|isoenzyme|isoform) \S+$'
        || '|( \d{1,2}| homolog( \d)?'
        -- Locus tags: BA_1234, sll0412, YHR052W-A.
        || '| ([A-Za-z][A-Za-z\d]*_\w*\d\w*|[A-Za-z]{2,6}\d{4,}[A-Za-z]?(\.\d)?'
        || '|Y[A-P][LR]\d{3}[WC](-[A-Z])?)(/\S+)?)+$',
    '\1');
COMMENT ON MACRO plain_name IS 'A name without hedges, location, isozyme number or locus tag.';

CREATE OR REPLACE MACRO species_of(organism) AS nullif(rtrim(regexp_extract(organism,
    '^(?:Candidatus |uncultured )?[A-Z\[]\S* (?:sp\. [^(]*[^( ]|[a-z-]+ )|^[^(]*[^( ]')), '');
COMMENT ON MACRO species_of IS 'An organism without its strain, subspecies or common name.';
