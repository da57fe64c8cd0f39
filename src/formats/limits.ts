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
  /** Words that one volume's counts may add up to. */
  countedWords: 30_000_000,
} as const;
