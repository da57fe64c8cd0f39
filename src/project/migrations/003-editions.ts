/** Part of format 3: what users have decided about editions. */
export const editionDecisions = `
-- Rows are only ever added. Of those on one pair of items the latest stands, and "withdrawn" leaves the pair to Gleaner.
CREATE TABLE edition_decisions (
  key INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  one INTEGER NOT NULL REFERENCES all_items,
  other INTEGER NOT NULL REFERENCES all_items,
  decision TEXT NOT NULL CHECK (decision IN ('joined', 'split', 'withdrawn')),
  annotator TEXT NOT NULL,
  time TEXT NOT NULL,
  CHECK (one < other)
);
`;
