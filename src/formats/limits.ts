const MB = 2 ** 20;

/** What a file may ask of a reader. docs/formats.md states these; each is far above what libraries publish. */
export const LIMITS = {
  /** Elements within elements, in XML and HTML. */
  nesting: 1000,
  /** One tag, run of text or line. */
  tokenBytes: 64 * MB,
  /** Entities defined by other entities. */
  entityNesting: 8,
  /** Characters that a file's own entities may add to it. */
  entityCharacters: 16 * MB,
  /** A JSON document is parsed whole. */
  jsonBytes: 400 * MB,
  /** Characters that one volume's word counts may add up to. */
  countedCharacters: 200 * MB,
  /** Elements of one TEI text, METS or PAGE file, or record, which are held in memory together. */
  treeElements: 3_000_000,
  columns: 20_000,
  pageWords: 1_000_000,
  ocrPages: 100_000,
  marcRecordBytes: 4 * MB,
} as const;
