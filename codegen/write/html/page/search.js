// Search as you type, by name, by description and by address.

const mostResults = 25;
const searchLists = [];

/** The registers of a layout with their names. A very long array gives only its first elements. */
function searchList(layout) {
  return searchLists[layout] ??= pathsIn(layouts[layout], 2048).map(path => ({path, name: pathName(path), register: registerOf(path)}));
}

/** The best results, in four ranks: the whole name, its start, a part of it, and the description. */
class Ranking {
  ranks = [[], [], [], []];
  worstWanted = 3; // a worse rank can no longer be among the results shown
  add(rank, result) {
    if (rank > this.worstWanted) return;
    this.ranks[rank].push(result);
    while (this.ranks.slice(0, this.worstWanted + 1).flat().length >= mostResults) --this.worstWanted;
  }

  /** A part's rank, or -1. `missing` are the words that the names around it lack; `last` is the last word typed. */
  rankOf(name, about, missing, last) {
    if (this.worstWanted < 2 && !(this.worstWanted === 1 ? last.atStart : last.whole).test(name)) return -1;
    let rank = 2;
    for (const word of missing)
      if (!word.test(name)) {
        if (this.worstWanted < 3 || !about || !word.test(about)) return -1;
        rank = 3;
      }
    if (rank === 3 || !last.atStart.test(name)) return rank;
    return last.whole.test(name) ? 0 : 1;
  }

  /** Adds the registers and fields of one module. */
  addModule(module, missing, last) {
    for (const {path, name, register} of searchList(module.layout)) {
      const rank = this.rankOf(name, register.about, missing, last);
      if (rank >= 0) this.add(rank, {module, path});
      // A field is a result only if some word is its own, or is all of its name.
      const rest = missing.filter(word => !word.test(name));
      for (const field of register.fields) {
        const fieldRank = rest.length || last.whole.test(field.name) ? this.rankOf(field.name, field.about, rest, last) : -1;
        if (fieldRank >= 0) this.add(fieldRank, {module, path, field});
      }
    }
  }
}

function searchNames(query) {
  const typed = query.split(/[\s.]+|::/).filter(Boolean).map(word => word.replace(/[\\^$*+?()[\]{}|]/g, "\\$&"));
  if (query.startsWith(`${device.cpp}::`)) typed.shift();
  const found = new Ranking();
  if (!typed.length) return found;
  const words = typed.map(word => new RegExp(word, "i"));
  const last = {atStart: new RegExp(`(^|\\.)${typed.at(-1)}`, "i"), whole: new RegExp(`(^|\\.)${typed.at(-1)}$`, "i")};
  for (const module of device.modules) {
    const rank = found.rankOf(module.name, module.about, words, last);
    if (rank >= 0) found.add(rank, {module, path: []});
    found.addModule(module, words.filter(word => !word.test(module.name)), last);
  }
  return found;
}

/** What `query` finds, best first. A number is tried as an address first, in hexadecimal. */
function search(query) {
  const digits = /^(?:0x)?([0-9a-f][0-9a-f_']*)$/i.exec(query.trim());
  const isAddress = digits && /^\d/.test(query.trim());
  const atAddress = isAddress ? registersAt(parseNumber("0x" + digits[1])) : [];
  const named = atAddress.length && /^\s*0x/i.test(query) ? new Ranking() : searchNames(query);
  return [...atAddress, ...named.ranks.flat()].slice(0, mostResults);
}

function resultOption({module, path, field, tile, inside, alias}, index) {
  const where = tile ? `${module.name}[${tile}]` : module.name;
  const names = [where, pathName(path), field?.name].filter(Boolean), own = names.pop();
  const about = (field ?? (path.length ? registerOf(path) : module)).about;
  const href = linkTo(module, path, {field: field?.name, ...(tile && {tile})});
  return element("a", {href, role: "option", id: `result-${index}`, tabindex: -1},
    element("span.name", null, names.map(name => name + "."), element("b", null, own), inside ? `+${hex(inside)}` : "", alias && ` (${alias} alias)`),
    element("span.where", null, field ? bitsText(field) : addressText(module, offsetOf(path), tile ?? tileOf(module))),
    about && element("span.about", null, about));
}

function startSearch() {
  const input = document.getElementById("search"), list = document.getElementById("results");
  let active = 0;
  const options = () => list.querySelectorAll("a");
  const show = open => {
    list.hidden = !open;
    input.setAttribute("aria-expanded", open);
  };
  const activate = index => {
    const all = options();
    all[active]?.removeAttribute("aria-selected");
    active = (index + all.length) % all.length || 0;
    all[active]?.setAttribute("aria-selected", true);
    input.setAttribute("aria-activedescendant", all[active]?.id ?? "");
  };
  const update = () => {
    const results = search(input.value);
    const note = !results.length ? "Nothing found" : results.length === mostResults && `The best ${mostResults}: type more to narrow it`;
    list.replaceChildren(...results.map(resultOption), note ? element("p", null, note) : "");
    activate(0);
    show(input.value.trim() !== "");
    list.scrollTop = 0;
  };
  input.addEventListener("input", update);
  input.addEventListener("focus", update);
  input.addEventListener("blur", () => show(false));
  list.addEventListener("mousedown", event => event.preventDefault()); // keeps the list open for the click
  list.addEventListener("click", event => event.target.closest("a") && document.querySelector("main").focus());
  input.addEventListener("keydown", event => {
    if (event.key === "Enter") options()[active]?.click();
    else if (event.key === "Escape") input.blur();
    else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      activate(active + (event.key === "ArrowDown" ? 1 : -1));
      options()[active]?.scrollIntoView({block: "nearest"});
    } else return;
    event.preventDefault();
    if (event.key === "Enter") show(false);
  });
  document.addEventListener("keydown", event => {
    if (event.key !== "/" || event.target.matches("input, select")) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
  setTimeout(() => layouts.forEach((_, layout) => searchList(layout)));
}
