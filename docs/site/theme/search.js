// Searches `sections`, which is MkDocs's index. Each word of the query is a substring to find, so that a name such as
// `arith.addi` or `v_add_f32` is not split or stemmed.
"use strict";

const SHOWN = 50;
const input = document.querySelector("input[name=q]");

// A page's own entry has the text of all its sections, so it only lends them its title.
const pageTitles = new Map(sections.map((section) => [section.location, section.title.replaceAll("`", "")]));
const entries = sections.filter((section) => section.location.includes("#")).map((section) => {
  const page = pageTitles.get(section.location.split("#")[0]);
  return { ...section, page, name: section.title.toLowerCase(), words: section.text.toLowerCase() };
});

function score(entry, word) {
  if (entry.name === word || entry.name.endsWith("." + word)) return 100;
  if (entry.name.includes(word)) return 20;
  const count = entry.words.split(word).length - 1;
  return count ? Math.min(count, 5) : -Infinity;
}

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function result(entry, word) {
  const link = element("a", entry.page === entry.title ? entry.title : `${entry.page} › ${entry.title}`);
  link.href = entry.location;
  const { text } = entry, start = entry.words.indexOf(word), end = start + word.length;
  const excerpt = start < 0 ? [text.slice(0, 200)]
    : [text.slice(Math.max(0, start - 60), start), element("mark", text.slice(start, end)), text.slice(end, end + 140)];
  return element("article", link, element("p", ...excerpt));
}

function search() {
  const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
  const found = entries
    .map((entry) => ({ entry, score: words.reduce((sum, word) => sum + score(entry, word), 0) }))
    .filter((match) => match.score > 0)
    .sort((a, b) => b.score - a.score);
  const rest = found.length > SHOWN ? `; these are the first ${SHOWN}` : "";
  document.getElementById("count").textContent = words.length ? `${found.length} found${rest}.` : "";
  document.getElementById("results").replaceChildren(...found.slice(0, SHOWN).map(({ entry }) => result(entry, words[0])));
}

input.value = new URLSearchParams(location.search).get("q") ?? "";
input.addEventListener("input", search);
input.focus();
search();
