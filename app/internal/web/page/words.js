// The study's catalogue, which the server sends with the first page.

/** @type {Record<string, string | undefined>} */
let catalogue = {};

/** @type {(language: string, words: Record<string, string>) => void} */
export function useWords(language, words) {
  catalogue = words;
  document.documentElement.lang = language;
  document.documentElement.dir = /^(ar|fa|he|ur)\b/.test(language) ? "rtl" : "ltr";
  document.title = say("web.title");
}

/**
 * Returns a text with its blanks filled.
 * @type {(key: string, values?: Record<string, string | number>) => string}
 */
export function say(key, values = {}) {
  return (catalogue[key] ?? "").replace(/\{(\w+)\}/g, (blank, name) => String(values[name] ?? blank));
}
