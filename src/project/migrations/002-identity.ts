import { groupBy } from "../../basics/collections.ts";
import type { Database } from "../database.ts";
import { digestOf } from "../digest.ts";
import { withFormat1Ids } from "./format-1-labels.ts";

// What is removed keeps its row in an `all_` table. The view of the plain name shows the rest, and most code reads that.
const TABLES = `
-- Renaming a file changes neither its size nor its time of modification, but it does change this.
ALTER TABLE files ADD COLUMN changed REAL;
-- The next import reads each local file once more, to learn what recognises it later.
UPDATE files SET size = NULL WHERE location NOT LIKE 'http%://%' AND NOT downloads;

ALTER TABLE items RENAME TO all_items;
-- The id that its file asks for, where that is not the id that it has.
ALTER TABLE all_items ADD COLUMN name TEXT;
-- Tells apart different contents that happen to share a digest.
ALTER TABLE all_items ADD COLUMN checksum INTEGER;
ALTER TABLE all_items ADD COLUMN removed TEXT CHECK (removed IN ('item', 'source', 'replaced', 'absent'));
DROP INDEX items_to_filter;
CREATE INDEX items_to_filter ON all_items (has_text, id, language, year, catalogued, file, removed);
CREATE INDEX items_by_digest ON all_items (digest) WHERE digest IS NOT NULL;
CREATE INDEX items_removed ON all_items (removed) WHERE removed IS NOT NULL;
-- Recognises its text after a correction.
ALTER TABLE item_details ADD COLUMN sketch TEXT;
-- A secondary name is one that the item had before, or that a copy of it has.
ALTER TABLE item_names ADD COLUMN secondary INTEGER NOT NULL DEFAULT 0;
-- The digests of an item's earlier versions, and of the catalogue records that it was made from.
CREATE TABLE other_digests (digest TEXT, item INTEGER REFERENCES all_items, PRIMARY KEY (digest, item)) WITHOUT ROWID;
CREATE INDEX other_digests_by_item ON other_digests (item);
-- Labels that the user gave from a removed item, or from a lost page of it, to another item. "before" is JSON.
CREATE TABLE hand_overs (
  item INTEGER NOT NULL REFERENCES all_items,
  page INTEGER NOT NULL,
  to_item INTEGER NOT NULL REFERENCES all_items,
  before TEXT NOT NULL,
  PRIMARY KEY (item, page)
);
CREATE TABLE copies (item INTEGER REFERENCES all_items, file INTEGER REFERENCES files, PRIMARY KEY (item, file)) WITHOUT ROWID;

-- Every revision that items have been stamped with, by which a cache tells whether it has seen this history.
CREATE TABLE revisions (revision INTEGER PRIMARY KEY);
INSERT INTO revisions SELECT DISTINCT revision FROM all_items;

CREATE TABLE new_records (
  key INTEGER PRIMARY KEY,
  file INTEGER NOT NULL REFERENCES files,
  id TEXT NOT NULL,
  digest TEXT NOT NULL,
  reading INTEGER NOT NULL,
  item INTEGER REFERENCES all_items,
  record TEXT NOT NULL
);
INSERT INTO new_records SELECT key, file, id, record_digest(record), reading, item, record FROM records;
DROP TABLE records;
ALTER TABLE new_records RENAME TO records;
CREATE INDEX records_by_file ON records (file, reading);
CREATE INDEX records_by_digest ON records (digest);
CREATE INDEX records_by_item ON records (item) WHERE item IS NOT NULL;
INSERT OR IGNORE INTO other_digests SELECT digest, item FROM records WHERE item IS NOT NULL AND reading > 0;
-- The sources that a catalogue was given with. One that has none describes every source.
CREATE TABLE catalogue_sources (file INTEGER REFERENCES files, root TEXT, PRIMARY KEY (file, root)) WITHOUT ROWID;

-- A page is removed with its item, or alone when its book no longer has it.
ALTER TABLE pages RENAME TO all_pages;
CREATE TABLE new_pages (
  key INTEGER PRIMARY KEY,
  item INTEGER NOT NULL REFERENCES all_items,
  number INTEGER NOT NULL,
  removed TEXT CHECK (removed IN ('item', 'page')),
  has_layout INTEGER NOT NULL DEFAULT 0,
  image TEXT
);
INSERT INTO new_pages SELECT all_pages.key, item, number, iif(number > all_items.pages, 'page', NULL), has_layout, image
  FROM all_pages JOIN all_items ON all_items.key = item;
DROP TABLE all_pages;
ALTER TABLE new_pages RENAME TO all_pages;
CREATE INDEX pages_by_item ON all_pages (item, removed, number);
CREATE INDEX pages_removed ON all_pages (removed) WHERE removed IS NOT NULL;
-- What recognises a page that a label names, as JSON. A page of plain text has only a number, and no key.
CREATE TABLE page_fingerprints (
  item INTEGER NOT NULL REFERENCES all_items,
  number INTEGER NOT NULL,
  page INTEGER UNIQUE REFERENCES all_pages,
  fingerprint TEXT NOT NULL
);
CREATE INDEX page_fingerprints_by_item ON page_fingerprints (item, number);

-- Boxes in source pixels, which are scaled when a rescan has other pixels.
ALTER TABLE regions RENAME TO all_regions;
CREATE TABLE new_regions (
  key INTEGER PRIMARY KEY,
  page INTEGER NOT NULL REFERENCES all_pages,
  x INTEGER NOT NULL,
  y INTEGER NOT NULL,
  w INTEGER NOT NULL,
  h INTEGER NOT NULL
);
INSERT INTO new_regions SELECT key, page, x, y, w, h FROM all_regions;
DROP TABLE all_regions;
ALTER TABLE new_regions RENAME TO all_regions;
CREATE INDEX regions_by_page ON all_regions (page);

ALTER TABLE genres RENAME TO all_genres;
ALTER TABLE all_genres ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
-- Grows whenever its labels change other than by gaining one, as when an import is taken back.
ALTER TABLE all_genres ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
-- What a genre was before each edit.
CREATE TABLE genre_versions (
  key INTEGER PRIMARY KEY,
  genre INTEGER NOT NULL REFERENCES all_genres,
  name TEXT NOT NULL,
  definition TEXT NOT NULL,
  patterns TEXT NOT NULL,
  until TEXT NOT NULL
);

-- Labels that were imported together.
CREATE TABLE batches (
  key INTEGER PRIMARY KEY,
  genre INTEGER NOT NULL REFERENCES all_genres,
  file TEXT NOT NULL,
  time TEXT NOT NULL,
  taken_back TEXT
);

-- The id is the same in every project. "follows" lists the labels that stood before it where it was given, and is null
-- where that is not known. "login" names the project, if the annotator is only a login name. "renamed" is when the
-- annotator's name last changed. A label is "merged" if it came in an export, and hidden when that is taken back.
CREATE TABLE all_labels (
  key INTEGER PRIMARY KEY,
  id TEXT NOT NULL,
  genre INTEGER NOT NULL REFERENCES all_genres,
  item INTEGER NOT NULL REFERENCES all_items,
  page INTEGER REFERENCES all_pages,
  region INTEGER REFERENCES all_regions,
  verdict TEXT NOT NULL CHECK (verdict IN ('yes', 'partly', 'no', 'unsure', 'withdrawn')),
  withdraws TEXT,
  follows TEXT,
  page_range TEXT,
  look_alike INTEGER NOT NULL,
  joint INTEGER NOT NULL,
  annotator TEXT NOT NULL,
  login TEXT,
  renamed TEXT,
  former_annotator TEXT,
  time TEXT NOT NULL,
  note TEXT NOT NULL,
  origin TEXT NOT NULL,
  sample TEXT,
  model TEXT,
  rank INTEGER,
  round INTEGER,
  imported INTEGER NOT NULL,
  batch INTEGER REFERENCES batches,
  merged INTEGER NOT NULL DEFAULT 0,
  hidden INTEGER NOT NULL DEFAULT 0,
  token TEXT UNIQUE
);
INSERT INTO all_labels (key, id, withdraws, genre, item, page, region, verdict, page_range, look_alike, joint, annotator,
    time, note, origin, sample, model, rank, round, imported, token)
  SELECT key, label_ids.id, label_ids.withdraws, genre, item, page, region, verdict, page_range, look_alike, joint,
    annotator, time, note, origin, sample, model, rank, round, imported, token
  FROM labels JOIN label_ids USING (key);
DROP TABLE labels;
DROP TABLE label_ids;
CREATE INDEX labels_by_item ON all_labels (genre, item);
CREATE INDEX labels_by_batch ON all_labels (batch) WHERE batch IS NOT NULL;
CREATE TRIGGER labels_never_change
  BEFORE UPDATE OF key, id, genre, verdict, withdraws, follows, look_alike, joint, time, note, origin ON all_labels
  BEGIN SELECT RAISE(ABORT, 'labels are append-only'); END;
CREATE TRIGGER labels_never_go BEFORE DELETE ON all_labels BEGIN SELECT RAISE(ABORT, 'labels are append-only'); END;

-- Samples from two projects may share a name, but not an id.
ALTER TABLE samples RENAME TO all_samples;
CREATE TABLE new_samples (
  key INTEGER PRIMARY KEY,
  id TEXT NOT NULL,
  genre INTEGER NOT NULL REFERENCES all_genres,
  name TEXT NOT NULL,
  purpose TEXT NOT NULL CHECK (purpose IN ('chance', 'recall')),
  seed INTEGER NOT NULL,
  time TEXT NOT NULL,
  design TEXT NOT NULL,
  batch INTEGER REFERENCES batches,
  hidden INTEGER NOT NULL DEFAULT 0,
  UNIQUE (genre, id)
);
INSERT INTO new_samples (key, id, genre, name, purpose, seed, time, design)
  SELECT key, name || ' ' || time, genre, name, purpose, seed, time, design FROM all_samples;
DROP TABLE all_samples;
ALTER TABLE new_samples RENAME TO all_samples;

-- Who was shown what, and from when. "items" has the keys of a search's hits, each between commas.
ALTER TABLE searches RENAME TO old_searches;
CREATE TABLE searches (
  key INTEGER PRIMARY KEY,
  genre INTEGER REFERENCES all_genres,
  patterns TEXT NOT NULL,
  time TEXT NOT NULL,
  items TEXT NOT NULL
);
INSERT INTO searches (patterns, time, items) SELECT patterns, time, '' FROM old_searches;
DROP TABLE old_searches;
ALTER TABLE proposals RENAME TO old_proposals;
CREATE TABLE proposals (
  genre INTEGER NOT NULL REFERENCES all_genres,
  unit INTEGER NOT NULL,
  round INTEGER NOT NULL,
  model TEXT NOT NULL,
  rank INTEGER NOT NULL,
  time TEXT NOT NULL,
  PRIMARY KEY (genre, unit, round)
) WITHOUT ROWID;
INSERT INTO proposals SELECT rounds.genre, unit, round, old_proposals.model, rank, time
  FROM old_proposals JOIN rounds ON rounds.genre = old_proposals.genre AND number = round;
DROP TABLE old_proposals;

CREATE VIEW items AS SELECT * FROM all_items WHERE removed IS NULL;
CREATE VIEW pages AS SELECT * FROM all_pages WHERE removed IS NULL;
CREATE VIEW genres AS SELECT * FROM all_genres WHERE NOT removed;
CREATE VIEW samples AS SELECT * FROM all_samples WHERE NOT hidden;
CREATE VIEW regions AS
  SELECT all_regions.*, all_items.id || '/p' || number || '/' || x || '-' || y || '-' || w || '-' || h AS id
  FROM all_regions JOIN all_pages ON all_pages.key = page JOIN all_items ON all_items.key = item;
CREATE VIEW labels AS SELECT * FROM all_labels WHERE NOT hidden
  AND item NOT IN (SELECT key FROM all_items WHERE removed IS NOT NULL)
  AND (page IS NULL OR (SELECT removed FROM all_pages WHERE all_pages.key = page) IS NULL);
`;

interface OldLabel {
  key: number;
  genre: number;
  item: number;
  place: string;
  verdict: string;
  joint: number;
  annotator: string;
  time: string;
}

/** Format 2: things are known by their content, labels have ids, and whatever is removed can be restored. */
export function addIdentities(database: Database): void {
  const labels = database.all<OldLabel>(
    `SELECT labels.key, genre, labels.item, concat_ws(' ', number, x, y, w, h) AS place, verdict, joint, annotator, time
     FROM labels LEFT JOIN pages ON pages.key = labels.page LEFT JOIN regions ON regions.key = region
     ORDER BY time, labels.key`,
  );
  database.exec("CREATE TABLE label_ids (key INTEGER PRIMARY KEY, id TEXT NOT NULL, withdraws TEXT)");
  for (const onItem of groupBy(labels, ({ genre, item }) => `${genre} ${item}`).values()) {
    for (const { key, id, withdraws } of withFormat1Ids(onItem)) {
      database.run("INSERT INTO label_ids (key, id, withdraws) VALUES (?, ?, ?)", key, id, withdraws);
    }
  }
  database.define("record_digest", (json: string): string => {
    const { title, author, year, link } = JSON.parse(json);
    return `record ${digestOf([title, author, year, link])}`;
  });
  database.exec(TABLES);
}
