/** HathiTrust's downloads spell an id's colons and slashes in characters that file systems allow. */
export function fileNameOfHathiId(id: string): string | undefined {
  const start = id.indexOf(".") + 1;
  const name = id.slice(0, start) + id.slice(start).replaceAll(":", "+").replaceAll("/", "=").replaceAll(".", ",");
  return name === id ? undefined : name;
}
