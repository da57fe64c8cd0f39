/** Part of format 2: tags, corrections to the catalogue, and what a reader has left unfinished. */
export const remarks = `
-- A JSON list, or null for none.
ALTER TABLE all_labels ADD COLUMN tags TEXT;

-- The note and tags that an annotator last wrote on a unit, or on the box x-y-w-h. Their next verdict there takes them.
CREATE TABLE remarks (
  genre INTEGER NOT NULL REFERENCES all_genres,
  unit INTEGER NOT NULL,
  box TEXT NOT NULL,
  annotator TEXT NOT NULL,
  note TEXT NOT NULL,
  tags TEXT NOT NULL,
  time TEXT NOT NULL,
  PRIMARY KEY (genre, unit, box, annotator)
);

-- The latest for each field stands. A null value goes back to what the catalogue says.
CREATE TABLE corrections (
  item INTEGER NOT NULL REFERENCES all_items,
  field TEXT NOT NULL,
  value TEXT,
  annotator TEXT NOT NULL,
  time TEXT NOT NULL,
  PRIMARY KEY (item, field, time)
);

-- The model's boxes that were still unjudged when something else on their page was judged.
CREATE TABLE offered_boxes (
  genre INTEGER NOT NULL REFERENCES all_genres,
  page INTEGER NOT NULL REFERENCES all_pages,
  x INTEGER NOT NULL,
  y INTEGER NOT NULL,
  w INTEGER NOT NULL,
  h INTEGER NOT NULL,
  PRIMARY KEY (genre, page, x, y, w, h)
) WITHOUT ROWID;

-- The changes that browsers have sent, so that one that is sent again is not made twice.
CREATE TABLE received_tokens (token TEXT PRIMARY KEY) WITHOUT ROWID;
`;
