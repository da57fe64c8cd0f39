export const firstTables = `
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- Source files as they were when last read. A problem says why one was skipped; only catalogues have a role.
CREATE TABLE files (
  key INTEGER PRIMARY KEY,
  location TEXT NOT NULL UNIQUE,
  size INTEGER,
  modified REAL,
  role TEXT CHECK (role IN ('source', 'catalogue')),
  problem TEXT,
  -- The user allowed this file to fetch the pages that it links to.
  downloads INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX files_with_problems ON files (key) WHERE problem IS NOT NULL;

-- An item is the part-th document of its file, or has no file if only a catalogue names it. The digest identifies
-- its text. The revision grows whenever its text or description changes, so that caches can catch up.
CREATE TABLE items (
  key INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  file INTEGER REFERENCES files,
  part INTEGER NOT NULL DEFAULT 0,
  digest TEXT,
  has_text INTEGER NOT NULL DEFAULT 0,
  words INTEGER NOT NULL DEFAULT 0,
  words_only INTEGER NOT NULL DEFAULT 0,
  pages INTEGER,
  catalogued INTEGER NOT NULL DEFAULT 0,
  revision INTEGER NOT NULL DEFAULT 0,
  year INTEGER,
  date TEXT,
  language TEXT,
  title TEXT,
  author TEXT,
  subjects TEXT,
  link TEXT
);
CREATE INDEX items_by_file ON items (file, part);
CREATE INDEX items_by_revision ON items (revision);
CREATE INDEX items_to_filter ON items (has_text, id, language, year, catalogued, file);

-- JSON, apart from items so that lists stay quick: what the item's own file says of it, and its other columns.
CREATE TABLE item_details (item INTEGER PRIMARY KEY REFERENCES items, own TEXT NOT NULL, fields TEXT NOT NULL);
CREATE TABLE field_names (key INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE item_names (name TEXT, item INTEGER REFERENCES items, PRIMARY KEY (name, item)) WITHOUT ROWID;
CREATE INDEX item_names_by_item ON item_names (item);

-- Catalogue records as JSON. One describes every item with which it shares a name, and the item made for it.
CREATE TABLE records (
  key INTEGER PRIMARY KEY,
  file INTEGER NOT NULL REFERENCES files,
  id TEXT NOT NULL,
  occurrence INTEGER NOT NULL,
  reading INTEGER NOT NULL,
  item INTEGER REFERENCES items,
  record TEXT NOT NULL,
  UNIQUE (file, id, occurrence)
);
CREATE INDEX records_by_item ON records (item) WHERE item IS NOT NULL;
CREATE TABLE record_names (
  name TEXT,
  record INTEGER REFERENCES records ON DELETE CASCADE,
  strength INTEGER NOT NULL,
  PRIMARY KEY (name, record)
) WITHOUT ROWID;
CREATE INDEX record_names_by_record ON record_names (record);

-- Only pages that have a shape: an image (JSON), OCR line boxes, or both.
CREATE TABLE pages (
  key INTEGER PRIMARY KEY,
  item INTEGER NOT NULL REFERENCES items,
  number INTEGER NOT NULL,
  image TEXT,
  has_layout INTEGER NOT NULL DEFAULT 0,
  UNIQUE (item, number)
);

-- Boxes in source pixels. A region never moves; a moved box is a new region.
CREATE TABLE regions (
  key INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  page INTEGER NOT NULL REFERENCES pages,
  x INTEGER NOT NULL,
  y INTEGER NOT NULL,
  w INTEGER NOT NULL,
  h INTEGER NOT NULL
);
CREATE INDEX regions_by_page ON regions (page);

CREATE TABLE genres (
  key INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE COLLATE NOCASE,
  judged_by TEXT NOT NULL CHECK (judged_by IN ('text', 'image')),
  definition TEXT NOT NULL,
  patterns TEXT NOT NULL,
  preset TEXT
);

-- The token lets a client send a verdict again without doubling it.
CREATE TABLE labels (
  key INTEGER PRIMARY KEY,
  genre INTEGER NOT NULL REFERENCES genres,
  item INTEGER NOT NULL REFERENCES items,
  page INTEGER REFERENCES pages,
  region INTEGER REFERENCES regions,
  verdict TEXT NOT NULL CHECK (verdict IN ('yes', 'partly', 'no', 'unsure', 'withdrawn')),
  page_range TEXT,
  look_alike INTEGER NOT NULL,
  joint INTEGER NOT NULL,
  annotator TEXT NOT NULL,
  time TEXT NOT NULL,
  note TEXT NOT NULL,
  origin TEXT NOT NULL,
  sample TEXT,
  model TEXT,
  rank INTEGER,
  round INTEGER,
  imported INTEGER NOT NULL,
  token TEXT UNIQUE
);
CREATE INDEX labels_by_item ON labels (genre, item);
CREATE TRIGGER labels_never_change BEFORE UPDATE ON labels BEGIN SELECT RAISE(ABORT, 'labels are append-only'); END;
CREATE TRIGGER labels_never_go BEFORE DELETE ON labels BEGIN SELECT RAISE(ABORT, 'labels are append-only'); END;

-- A unit is an item's key in a text genre and a page's key in an image genre.
CREATE TABLE samples (
  key INTEGER PRIMARY KEY,
  genre INTEGER NOT NULL REFERENCES genres,
  name TEXT NOT NULL,
  purpose TEXT NOT NULL CHECK (purpose IN ('chance', 'recall')),
  seed INTEGER NOT NULL,
  time TEXT NOT NULL,
  design TEXT NOT NULL,
  UNIQUE (genre, name)
);
CREATE TABLE sample_units (
  sample INTEGER NOT NULL REFERENCES samples,
  unit INTEGER NOT NULL,
  stratum TEXT NOT NULL,
  position INTEGER NOT NULL,
  PRIMARY KEY (sample, unit)
) WITHOUT ROWID;
-- Everything that a recall sample could have drawn, by score band.
CREATE TABLE sample_frames (
  sample INTEGER NOT NULL REFERENCES samples,
  stratum TEXT NOT NULL,
  units TEXT NOT NULL,
  PRIMARY KEY (sample, stratum)
);

-- What was put before the user, from which a label learns how its item came up.
CREATE TABLE searches (patterns TEXT PRIMARY KEY, time TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE rounds (
  genre INTEGER NOT NULL REFERENCES genres,
  number INTEGER NOT NULL,
  time TEXT NOT NULL,
  model TEXT NOT NULL,
  stratum_by TEXT,
  seed INTEGER NOT NULL,
  features TEXT NOT NULL,
  PRIMARY KEY (genre, number)
) WITHOUT ROWID;
CREATE TABLE proposals (
  genre INTEGER NOT NULL REFERENCES genres,
  unit INTEGER NOT NULL,
  round INTEGER NOT NULL,
  model TEXT NOT NULL,
  rank INTEGER NOT NULL,
  PRIMARY KEY (genre, unit)
) WITHOUT ROWID;

-- Who may review over the network. Only a hash of each link's secret is kept.
CREATE TABLE guests (
  key INTEGER PRIMARY KEY,
  annotator TEXT NOT NULL,
  secret_hash TEXT NOT NULL UNIQUE,
  created TEXT NOT NULL,
  revoked TEXT
);
`;
