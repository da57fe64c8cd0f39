/** The addresses in a catalogue's cell, which may list several. A semicolon or comma can also be part of one. */
export function webAddressesIn(text: string): string[] {
  if (!text.includes("://")) return [];
  return text
    .split(/[\s|]+|[;,](?=https?:)|;(?![a-z]+=)/i)
    .filter((part) => /^https?:\/\/./i.test(part))
    .map((address) => address.replace(/,$/, ""));
}
