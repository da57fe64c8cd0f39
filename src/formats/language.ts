const NO_LANGUAGE = new Set(["und", "mul", "zxx", "mis"]);
const ABBREVIATIONS: Record<string, string> = { dt: "de", dtsch: "de", engl: "en", frz: "fr", franz: "fr", ital: "it" };

const codes = new Map<string, string | undefined>();
let codesByName: Map<string, string> | undefined;

/**
 * The first language of a catalogue entry such as "ger ; lat", "en-GB" or "Deutsch", as ISO 639-1 where that has a
 * code and as its three-letter code otherwise.
 */
export function languageCode(text: string | undefined): string | undefined {
  if (!text) return undefined;
  const first = /\p{L}[\p{L}\p{M} ]*/u.exec(text.normalize("NFKC").toLowerCase())?.[0].trim() ?? "";
  if (!codes.has(first)) codes.set(first, lookUp(first) ?? lookUpAmong(first.split(" ")));
  return codes.get(first);
}

/** In a phrase such as "In English", a short word is no code, unless all are, as in "ger lat". */
function lookUpAmong(words: string[]): string | undefined {
  const candidates = words.every((word) => word.length === 3) ? words : words.filter((word) => word.length > 3);
  return candidates.map(lookUp).find(Boolean);
}

function lookUp(name: string): string | undefined {
  if (Object.hasOwn(ABBREVIATIONS, name)) return ABBREVIATIONS[name];
  if (NO_LANGUAGE.has(name)) return undefined;
  if (/^[a-z]{2}$/.test(name)) return name;
  if (/^[a-z]{3}$/.test(name)) return new Intl.Locale(name).language;
  return namedLanguages().get(name);
}

export function namedLanguages(): ReadonlyMap<string, string> {
  codesByName ??= languageNames();
  return codesByName;
}

/** Every two-letter language under its English, German, French and own name. */
function languageNames(): Map<string, string> {
  const names = new Map([
    ["lateinisch", "la"],
    ["latina", "la"],
  ]);
  const namesIn = (locale: string): Intl.DisplayNames =>
    new Intl.DisplayNames(locale, { type: "language", fallback: "none" });
  const common = ["en", "de", "fr"].map(namesIn);
  const letters = [..."abcdefghijklmnopqrstuvwxyz"];
  for (const code of letters.flatMap((first) => letters.map((second) => first + second))) {
    if (!common[0].of(code) || new Intl.Locale(code).language !== code) continue;
    for (const displayNames of [...common, namesIn(code)]) {
      const name = displayNames.of(code)?.toLowerCase();
      if (name && !names.has(name)) names.set(name, code);
    }
  }
  return names;
}
