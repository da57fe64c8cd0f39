import { decodeHTMLStrict, decodeXML } from "entities/decode";
import { GleanerError } from "../../basics/errors.ts";
import { LIMITS } from "../limits.ts";

const DECLARATION = /<!ENTITY\s+([^\s%]\S{0,99})\s+(?:"([^"]*)"|'([^']*)'|SYSTEM|PUBLIC)/g;
const REFERENCE = /&(#?[\w.:-]{1,100});/g;

/** The entities of one file: XML's own, those that it declares itself, and HTML's in place of any external DTD's. */
export class Entities {
  /** An external entity has no value. */
  private readonly declared = new Map<string, string | undefined>();
  private added = 0;

  declare(doctype: string): void {
    for (const [, name, double, single] of doctype.matchAll(DECLARATION)) this.declared.set(name, double ?? single);
  }

  expand(text: string, depth = 0): string {
    if (!text.includes("&")) return text;
    return text.replace(REFERENCE, (reference: string, name: string) => {
      if (!this.declared.has(name)) return name[0] === "#" ? decodeXML(reference) : decodeHTMLStrict(reference);
      const value = this.declared.get(name);
      if (value === undefined) {
        throw new GleanerError(
          `it uses the external entity ${reference}, which is never fetched: resolve it first, as xmllint --noent does`,
        );
      }
      this.added += value.length + 1;
      if (depth >= LIMITS.entityNesting)
        throw new GleanerError(`its entities nest more than ${LIMITS.entityNesting} deep`);
      if (this.added > LIMITS.entityCharacters) throw new GleanerError("its entities expand to over 16 MB");
      return this.expand(value, depth + 1);
    });
  }
}
