/** The NEWSPAPERS and BOOKS of the command line. */
export function namedFolders(): { newspapers: string; books: string[] } {
  const [newspapers, ...books] = process.argv.slice(2);
  if (books.length === 0)
    throw new Error("Name the newspapers' folder, then folders of books. See training/README.md.");
  return { newspapers, books };
}
