import { decodeHTML } from "entities/decode";

/** Services give one value or a list, a string or a number, as it comes; these read JSON without trusting its shape. */
export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function object(value: unknown): JsonObject {
  return isObject(value) ? value : {};
}

export function list(value: unknown): unknown[] {
  return Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
}

export function objects(value: unknown): JsonObject[] {
  return list(value).filter(isObject);
}

export function strings(...values: unknown[]): string[] {
  return values
    .flatMap(list)
    .filter((value) => typeof value === "string" || typeof value === "number")
    .map(String);
}

export function string(...values: unknown[]): string | undefined {
  return strings(...values).find(Boolean);
}

export function positive(value: unknown): number | undefined {
  const number = Number(string(value));
  return number > 0 ? number : undefined;
}

export function withoutHtml(text: string): string {
  return decodeHTML(
    text
      .replace(/<\/?(?:br|p|div|li)\b[^<>]*>/gi, " ")
      .replace(/<\/?(?:a|b|i|em|strong|span|small|sub|sup|img|ul)\b[^<>]*>/gi, ""),
  );
}
