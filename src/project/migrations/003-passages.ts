/** Part of format 3: genres that lie inside texts, the pages that they count, and passages. */
export const passages = `
DROP VIEW genres;
DROP VIEW pages;
DROP VIEW regions;

CREATE TABLE new_genres (
  key INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  judged_by TEXT NOT NULL,
  definition TEXT NOT NULL,
  patterns TEXT NOT NULL,
  preset TEXT,
  removed INTEGER NOT NULL DEFAULT 0,
  revision INTEGER NOT NULL DEFAULT 0
);
INSERT INTO new_genres (key, name, judged_by, definition, patterns, preset, removed, revision)
  SELECT key, name, judged_by, definition, patterns, preset, removed, revision FROM all_genres;
DROP TABLE all_genres;
ALTER TABLE new_genres RENAME TO all_genres;

-- A page of text has a row of its own, even where a scan has the same number. They are made when a genre needs them.
ALTER TABLE all_pages ADD COLUMN is_text INTEGER NOT NULL DEFAULT 0;
DROP INDEX pages_by_item;
CREATE INDEX pages_by_item ON all_pages (item, removed, is_text, number);
-- The version of each item's text to which its pages of text and its passages have been fitted.
CREATE TABLE paged_items (item INTEGER PRIMARY KEY REFERENCES all_items, digest TEXT NOT NULL);

-- A region is a box on a scan, or a passage of an item's text. A passage runs from the offset "start" on its first page
-- up to "end" on its last, in the version of the text that has this digest. Its anchor (JSON) quotes its ends, by which
-- it is found in any other version.
CREATE TABLE new_regions (
  key INTEGER PRIMARY KEY,
  page INTEGER REFERENCES all_pages,
  x INTEGER,
  y INTEGER,
  w INTEGER,
  h INTEGER,
  item INTEGER REFERENCES all_items,
  anchor TEXT,
  digest TEXT,
  first_page INTEGER,
  first_line INTEGER,
  start INTEGER,
  last_page INTEGER,
  last_line INTEGER,
  "end" INTEGER,
  CHECK ((page IS NULL) != (item IS NULL))
);
INSERT INTO new_regions (key, page, x, y, w, h) SELECT key, page, x, y, w, h FROM all_regions;
DROP TABLE all_regions;
ALTER TABLE new_regions RENAME TO all_regions;
CREATE INDEX regions_by_page ON all_regions (page);
CREATE INDEX regions_by_item ON all_regions (item) WHERE item IS NOT NULL;

CREATE VIEW genres AS SELECT * FROM all_genres WHERE NOT removed;
CREATE VIEW pages AS SELECT * FROM all_pages WHERE removed IS NULL AND is_text = 0;
CREATE VIEW text_pages AS SELECT key, item, number FROM all_pages WHERE removed IS NULL AND is_text = 1;
CREATE VIEW regions AS
  SELECT all_regions.key, page, x, y, w, h,
    all_items.id || '/p' || number || '/' || x || '-' || y || '-' || w || '-' || h AS id
  FROM all_regions JOIN all_pages ON all_pages.key = page JOIN all_items ON all_items.key = all_pages.item;
-- A passage is lost while its words are not in the item's text.
CREATE VIEW passages AS
  SELECT all_regions.key, item, anchor, first_page, first_line, start, last_page, last_line, "end",
    all_regions.digest IS NOT all_items.digest AS is_lost,
    all_items.id || '/p' || first_page || '/t' || start || '-' || iif(last_page > first_page, 'p' || last_page || '-', '') || "end" AS id
  FROM all_regions JOIN all_items ON all_items.key = item;
`;
