const spelled = (number) =>
  [...number.toString(26)].map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 26))).join("");

/** Words as unevenly frequent as those of a language. A third of them are particular to the subject. */
export function prose(random, words, subject = "sea") {
  const word = () => spelled(26 + Math.floor(20_000 ** random())) + (random() < 1 / 3 ? subject : "e");
  return Array.from({ length: words }, word).join(" ");
}

/** With this share of its letters wrong. */
export function misread(text, rate, random) {
  return text.replace(/[a-z]/g, (letter) => (random() < rate ? "cilnu"[Math.floor(5 * random())] : letter));
}
