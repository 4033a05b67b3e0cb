-- What the teacher calls the class.
ALTER TABLE classes ADD COLUMN title TEXT;

-- The language of its list, as a tag such as fr-FR.
ALTER TABLE classes ADD COLUMN language TEXT;
