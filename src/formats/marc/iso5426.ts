/** For each byte: its character, and whether that is an accent. */
export type CharacterSet = Record<number, [codePoint: number, combining: 0 | 1] | undefined>;

/** From 0xA0, sixteen to a row. A blank marks a place that is not used. */
const ROWS = [
  " ¡„£$¥†§′‘“«♭©℗®",
  "ʻʼ‚   ‡·″’”»♯ʹʺ¿",
  "\u0309\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u0308\u030a\u0315\u0313\u030b\u031b\u030c",
  "\u0327\u031c\u0326\u0328\u0325\u032e\u0323\u0324\u0332\u0333\u0329\u032d \ufe20\ufe21\ufe23",
  " ÆĐ   Ĳ ŁØŒ Þ   ",
  " æđð ıĳ łøœßþ   ",
];

/** UNIMARC's extended Latin, which has other places than MARC-8's for nearly everything. */
export const ISO_5426: CharacterSet = Object.fromEntries(
  [...ROWS.join("")].flatMap((character, at) =>
    character === " " ? [] : [[0xa0 + at, [character.charCodeAt(0), /\p{M}/u.test(character) ? 1 : 0]]],
  ),
);
