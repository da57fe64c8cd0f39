import { expect, test } from "vitest";
import { languageCode } from "./language.ts";

test.each([
  ["ｇｅｒ", "de"],
  ["ger ; lat", "de"],
  ["Deutsch", "de"],
  ["GERMAN", "de"],
  ["Französisch", "fr"],
  ["English and Latin", "en"],
  ["en-GB", "en"],
  ["lat", "la"],
  ["nob", "nb"],
  ["haw", "haw"],
  ["In English", "en"],
  ["ger lat", "de"],
  ["No linguistic content", undefined],
  ["und", undefined],
  ["unknown", undefined],
])("%s is the language %s", (text, code) => expect(languageCode(text)).toBe(code));
